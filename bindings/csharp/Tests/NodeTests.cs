using System;
using System.Linq;

namespace Graft.Tests;

internal sealed class NodeTests : Rig
{
    /// <summary>It keeps to the child that it began with.</summary>
    private sealed class Loyal(Action<object> note) : CompositeNode<string>
    {
        private readonly Param<int> first = new("first", 0) { Min = 0 };
        private readonly State<ChildIndex> chosen = new();
        private readonly NodeMemory<int> starts = new(10);

        protected override void Start(string entity, Context context)
        {
            context.Get(chosen) = (ChildIndex)context.Get(first);
            note($"{entity} {++context.Get(starts)}");
        }

        protected override Status Tick(string entity, Context context) => context.Children[(int)context.Get(chosen)].Tick();

        protected override void End(string entity, Context context) => note($"end {context.HaltReason}{context.FinalStatus}");
    }

    private sealed class UnspeakableException : Exception
    {
        public override string ToString() => throw new InvalidOperationException();
    }

    private void AddWalk() => Registry.Action("Walk", (name, _) =>
    {
        Note(name + " walks");
        return Status.Running;
    }).OnHalt((_, context) => Note(context.HaltReason));

    public void AClassHasItsFieldsAsPartsAndKeepsItsChildThroughAnEdit()
    {
        AddWalk();
        Registry.Add("Loyal", new Loyal(Note));
        Start("{'type': 'Loyal', 'children': [{'type': 'Walk'}]}");
        Expect.Equal(Tick(), "ann 11, ann walks");
        ReloadReport report = Edit("{'type': 'Loyal', 'children': [{'type': 'AlwaysFailure'}, {'type': 'Walk'}]}");
        Expect.Equal((report.Outcome, report.Kept.Single().Type), (ReloadOutcome.Applied, "Walk"));
        Expect.Equal(Tick(), "ann walks");
        Agent.Reset();
        Expect.Equal(Tick(), "Reset, end Reset, ann 11, end Failure");
        Expect.Contains(World.ToNodesJson(), "\"first\"");
    }

    public void ABadTreeThrowsItsDiagnosticsAndABadEditIsReported()
    {
        AddWalk();
        Start("{'type': 'Walk'}");
        Diagnostic error = Expect.Throws<GraftException>(() => World.Load("b.tree.json", "{\n\"root\": {\"type\": \"Wlak\"}}")).Diagnostics.Single();
        Expect.Equal((error.IsError, error.File, error.Line), (true, "b.tree.json", 2));
        Refused(ErrorCode.BrokenTree, () => World.Load("main.tree.json", requiredKeys: [new Key<int>("ammo")]));
        Expect.Equal(Edit("oops").RefusedFiles.Single(), "main.tree.json");
        Expect.Equal(Tick(), "ann walks");
    }

    public void HotReloadFollowsTheGamesOwnFiles()
    {
        string type = "AlwaysSuccess";
        using var world = new World<string>(Registry, new WorldOptions
        {
            HotReload = true,
            PollInterval = TimeSpan.Zero,
            OnLog = (_, _) => { },
            OnReload = report => Note(report.Outcome),
            ReadFile = _ => System.Text.Encoding.UTF8.GetBytes($"{{\"root\": {{\"type\": \"{type}\"}}}}"),
        });
        Agent agent = world.Spawn(world.Load("a.tree.json"), "ann");
        foreach (string next in new[] { "AlwaysSuccess", "Oops", "Oops", "AlwaysFailure", "AlwaysFailure" })
        {
            type = next;
            world.Tick(0.1);
        }
        Expect.Equal((TakeNotes(), agent.Status), ("Refused, Applied", Status.Failure));
    }

    public void AnExceptionIsLoggedAndFailsItsNode()
    {
        AddWalk();
        var undeclared = new Param<int>("stray");
        Registry.Action("Trip", Status (_, _) => throw new FormatException("no floor \ud83d\0")).OnHalt((_, context) => Note(context.HaltReason));
        Registry.Condition("Stray", (_, context) => context.Get(undeclared) > 0);
        Registry.Condition("Worse", (_, _) => throw new UnspeakableException());
        Start("{'type': 'Selector', 'children': [{'type': 'Trip'}, {'type': 'Stray'}, {'type': 'Worse'}, {'type': 'Walk'}]}");
        Expect.Equal(Tick(), "Threw, ann walks");
        Expect.Contains(Log.ToString(), "\"Trip\" threw: System.FormatException: no floor");
        Expect.Contains(Log.ToString(), "not registered with the param \"stray\"");
        Expect.Contains(Log.ToString(), "UnspeakableException");
    }

    public void ATicketWakesItsAction()
    {
        Ticket ticket = default;
        Registry.Action("Ask", (_, context) =>
        {
            Note(context.WakeCause);
            if (context.Answer is { } answer)
            {
                return answer;
            }
            ticket = context.TakeTicket();
            return context.Sleep();
        }).AllowSleep();
        Start("{'type': 'Ask'}");
        Expect.Equal(Tick() + Tick(), "None");
        Expect.Equal((World.IsWaiting(ticket), World.Wake(ticket, Status.Failure)), (true, true));
        Expect.Equal((Tick(), Agent.Status, World.Wake(ticket)), ("Wake", Status.Failure, false));
    }

    public void SavesAndSnapshotsBringBackEntities()
    {
        AddWalk();
        Start("{'type': 'Walk'}");
        World.Removed += (_, name) => Note(name + " is gone");
        Tick();
        using Snapshot<string> snapshot = World.TakeSnapshot();
        byte[] save = World.Save(), ann = Agent.Save();
        Agent.Remove();
        World.Spawn(Tree, "bob");
        Expect.Equal(Tick(), "Removed, ann is gone, bob walks");
        World.Restore(snapshot);
        Expect.Equal(Tick(), "ann walks");

        GraftException refusal = Expect.Throws<GraftException>(() => World.LoadSave(save, _ => throw new FormatException()));
        Expect.Equal((refusal.InnerException is FormatException, Tick()), (true, "ann walks"));
        Refused(ErrorCode.BadSave, () => World.LoadSave([], _ => ""));
        World.LoadSave(save, id => $"no. {(ulong)id}");
        Expect.Equal(World.LoadAgent(ann, "cy").Agent.EntityId, (EntityId)2);
        Expect.Equal(Tick(), "no. 1 walks, cy walks");
    }

    public void ADecoratorThatALoadStartsGetsItsEntity()
    {
        AddWalk();
        Registry.Decorator("Wrap", (_, context) => context.Child.Tick()).OnStart((name, _) => Note(name));
        Start("{'type': 'Walk'}");
        Tick();
        byte[] save = World.Save();
        World.DiscardAgents();
        Edit("{'type': 'Wrap', 'child': {'type': 'Walk'}}");
        World.LoadSave(save, _ => "bob");
        Expect.Equal(Tick(), "bob, bob walks");
    }

    public void TheDebuggerRecordsAnAgent()
    {
        Registry.Condition("IsOpen", (_, context) =>
        {
            context.Explain("the door is locked");
            return false;
        });
        Start("{'type': 'IsOpen'}");
        using Debugger debugger = World.StartDebugger(new DebuggerOptions { AgentName = agent => World.EntityOf(agent) + "ie" });
        debugger.Record(Agent);
        Tick();
        Expect.Contains(debugger.Url(Agent), "http://127.0.0.1:");
        Expect.Contains(debugger.Recording(Agent), "the door is locked");
        Expect.Contains(debugger.Recording(Agent), "annie");
    }
}
