using System;
using System.Collections;
using System.Threading.Tasks;

namespace Graft.Tests;

internal sealed class RoutineTests : Rig
{
    private const string Work = "{'type': 'Work'}";

    private IEnumerator Inner()
    {
        try
        {
            Note("inner");
            yield return null;
        }
        finally
        {
            Note("inner ends");
        }
    }

    private IEnumerator Outer(Run run)
    {
        try
        {
            yield return Inner();
            yield return run.Seconds(0.3);
            Note(run.Context.IsStarting);
            yield return Status.Failure;
        }
        finally
        {
            Note("outer ends");
        }
    }

    private static IEnumerator Yielding(object thing)
    {
        yield return thing;
    }

    private void AddWaiter() => Registry.AsyncAction("Work", async (_, run) =>
    {
        try
        {
            Note("begins");
            await run.Seconds(0.3);
            Note(Math.Round(run.Context.Now, 3));
            return false;
        }
        finally
        {
            Note(run.Cancellation.IsCancellationRequested ? "cancelled" : "done");
        }
    });

    public void AnAsyncActionGoesOnInsideItsTicks()
    {
        AddWaiter();
        Start(Work);
        Expect.Equal(Tick() + Tick() + Tick(), "begins");
        Expect.Equal((Tick(), Agent.Status), ("0.4, done", Status.Failure));
    }

    public void AHaltARestoreALoadAndDisposalEachCancelIt()
    {
        AddWaiter();
        Start(Work);
        Tick();
        Agent.Reset();
        Expect.Equal(TakeNotes() + ' ' + Tick(), "cancelled begins");
        World.Restore(World.TakeSnapshot());
        Expect.Equal(Tick(), "cancelled, begins");
        Expect.Equal(World.LoadSave(World.Save(), _ => "ann").Interrupted.Count, 1);
        Expect.Equal(Tick(), "cancelled, begins");
        World.Dispose();
        Expect.Equal((TakeNotes(), Log.ToString()), ("cancelled", ""));
    }

    public void ItCanAwaitAnyTaskAndWhatItThrowsIsLogged()
    {
        var path = new TaskCompletionSource<int>();
        Registry.AsyncAction("Work", async (_, run) =>
        {
            int steps = await path.Task;
            Expect.Throws<InvalidOperationException>(() => run.Context.Log("too early"));
            await run.NextTick();
            throw new FormatException($"{steps} steps");
        });
        Start(Work);
        Tick();
        path.SetResult(7);
        Expect.Equal(Agent.Status, Status.Running);
        Tick();
        Expect.Equal(Agent.Status, Status.Failure);
        Expect.Contains(Log.ToString(), "FormatException: 7 steps");
    }

    public void ACoroutineStepsAndIsDisposedInnermostFirst()
    {
        Registry.Coroutine("Work", (_, run) => Outer(run));
        Start(Work);
        Expect.Equal(string.Join("|", Tick(), Tick(), Tick(), Tick(), Tick()), "inner|inner ends|||False, outer ends");
        Expect.Equal((Agent.Status, Tick()), (Status.Failure, "inner"));
        Agent.Remove();
        Expect.Equal(TakeNotes(), "inner ends, outer ends");
    }

    public void ACoroutineCannotYieldWhatGraftWouldNotWaitFor()
    {
        Registry.Coroutine("Work", (_, _) => Yielding(2.5));
        Start(Work);
        Tick();
        Expect.Equal(Agent.Status, Status.Failure);
        Expect.Contains(Log.ToString(), "cannot yield a Double");
    }
}
