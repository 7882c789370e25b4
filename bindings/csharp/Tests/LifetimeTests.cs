using System;
using System.Linq;
using System.Threading;

namespace Graft.Tests;

internal sealed class LifetimeTests : Rig
{
    private sealed class Owner(World world)
    {
        ~Owner() => world.Dispose();
    }

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    /// <summary>Mono takes any word on a stack for a reference, so garbage is made on a thread that then ends.</summary>
    private static void OnAnotherThread(Action work)
    {
        var thread = new Thread(() => work());
        thread.Start();
        thread.Join();
    }

    public void AWorldThatACallbackDisposesEndsAfterTheTick()
    {
        Registry.Action("Quit", (_, context) =>
        {
            context.World.Dispose();
            context.Defer(() => Note("deferred"));
            Collect();
            return Status.Running;
        }).OnHalt((name, context) => Note($"{name} {context.HaltReason}"));
        Start("{'type': 'Quit'}");
        Expect.Equal(Tick(), "deferred, ann Removed");
        Expect.Throws<ObjectDisposedException>(() => World.Tick(0.1));
        Expect.Throws<ObjectDisposedException>(() => Agent.Reset());
        Expect.Equal(Agent.Exists, false);
    }

    public void AReloadsReportOutlastsAWorldThatItsHaltDisposes()
    {
        Registry.Action("Quit", (_, _) => Status.Running).OnHalt((_, context) => context.World.Dispose());
        Start("{'type': 'Quit'}");
        Tick();
        Expect.Equal(Edit("{'type': 'AlwaysSuccess'}").Halted.Single().Type, "Quit");
    }

    public void AFinalizerCanDisposeAWorldInMidTick()
    {
        Registry.Action("Work", (_, _) =>
        {
            OnAnotherThread(() => GC.KeepAlive(new Owner(World)));
            Collect();
            OnAnotherThread(() => Note(Expect.Throws<GraftException>(() => World.Tick(0.1)).Code));
        });
        Start("{'type': 'Work'}");
        Expect.Equal(Tick(), "Busy");
        Expect.Throws<ObjectDisposedException>(() => World.Tick(0.1));
    }

    public void WorldsThatAreDroppedAreCollectedWithoutCallbacks()
    {
        Registry.Action("Walk", (_, _) => Status.Running).OnHalt((_, _) => Note("halted"));
        WorldOptions OptionsFor(int index) => new()
        {
            HotReload = true,
            PollInterval = TimeSpan.FromMilliseconds(1),
            ReadFile = index % 2 == 0 ? _ => null : null,
        };
        var dropped = new WeakReference[40];
        OnAnotherThread(() =>
        {
            for (int index = 0; index < dropped.Length; ++index)
            {
                var world = new World<string>(Registry, OptionsFor(index));
                world.Spawn(world.Load("main.tree.json", "{\"root\": {\"type\": \"Walk\"}}"), "ann");
                world.Tick(0.1);
                world.TakeSnapshot();
                dropped[index] = new WeakReference(world);
                GC.Collect();
            }
        });
        for (int tries = 0; tries < 100 && dropped.Any(world => world.IsAlive); ++tries)
        {
            Collect();
        }
        Collect();
        Expect.Equal((dropped.Count(world => world.IsAlive) < dropped.Length / 2, TakeNotes()), (true, ""));
    }

    public void NoCallbacksExceptionReachesTheLibrary()
    {
        static T Fail<T>() => throw new FormatException("oops");
        Registry.Action("Work", (_, context) => context.Defer(() => Fail<int>()));
        using var world = new World<string>(Registry, new WorldOptions
        {
            OnLog = (_, line) => Note(line.Contains("oops")),
            OnReload = _ => Fail<int>(),
            ReadFile = _ => Fail<byte[]>(),
        });
        world.Removed += (_, _) => Fail<int>();
        Expect.Contains(Expect.Throws<GraftException>(() => world.Load("a.tree.json")).Message, "oops");
        Agent agent = world.Spawn(world.Load("b.tree.json", "{\"root\": {\"type\": \"Work\"}}"), "ann");
        TakeNotes();
        world.Tick(0.1);
        agent.Remove();
        Expect.Equal(TakeNotes(), "True, True");
        world.Load("b.tree.json", "{\"root\": {\"type\": \"AlwaysSuccess\"}}");
        Expect.Contains(TakeNotes(), "True");
    }
}
