using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Graft.Interop;

namespace Graft;

/// <summary>
/// One run of an async action or a coroutine. A save cannot hold it, so after a load or a restore the action starts
/// again.
/// </summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "A source with no timer holds nothing.")]
public sealed unsafe class Run
{
    /// <summary>Seconds that are added up as doubles may miss a tick's time by this much.</summary>
    private const double Rounding = 1e-9;

    private readonly CancellationTokenSource cancellation = new();
    private readonly NodeType type;
    /// <summary>A continuation may be added from any thread.</summary>
    private readonly List<(Wait Wait, Action Continuation)> waiters = [];
    private NativeCall* call;
    private int thread;

    internal Run(Context context)
    {
        Agent = context.Agent;
        type = context.Type;
    }

    public Agent Agent { get; }

    /// <summary>It is cancelled when the run ends. Pass it to whatever else the action awaits.</summary>
    public CancellationToken Cancellation => cancellation.Token;

    /// <summary>It exists while the node is being ticked: at the start, and after each wait of this run.</summary>
    public Context Context => call != null && thread == Environment.CurrentManagedThreadId
        ? new Context(Agent.World, type, call)
        : throw new InvalidOperationException("The node is not being ticked. First await NextTick().");

    internal double Now { get; private set; }
    internal long Ticks { get; private set; }
    internal IRoutine? Routine { get; set; }

    /// <summary>The action goes on inside its next tick.</summary>
    public Wait NextTick() => new(this, Ticks, Now);

    /// <summary>It goes on inside the first later tick by which so much has passed on the agent's clock.</summary>
    public Wait Seconds(double seconds) => new(this, Ticks, Now + seconds - Rounding);

    internal void Enter(Context context)
    {
        call = context.Call;
        thread = Environment.CurrentManagedThreadId;
        Now = context.Now;
        ++Ticks;
    }

    internal void Leave() => call = null;

    internal void Add(Wait wait, Action continuation)
    {
        lock (waiters)
        {
            if (!cancellation.IsCancellationRequested)
            {
                waiters.Add((wait, continuation));
                return;
            }
        }
        continuation();
    }

    internal void ResumeWaiters()
    {
        while (TakeDueWaiter() is { } continuation)
        {
            continuation();
        }
    }

    /// <summary>Each wait then throws, so the action's `finally` blocks run now.</summary>
    internal void Cancel()
    {
        try
        {
            cancellation.Cancel();
        }
        finally
        {
            ResumeWaiters();
            Routine?.Dispose();
        }
    }

    private Action? TakeDueWaiter()
    {
        lock (waiters)
        {
            for (int index = 0; index < waiters.Count; ++index)
            {
                var (wait, continuation) = waiters[index];
                if (wait.IsCompleted)
                {
                    waiters.RemoveAt(index);
                    return continuation;
                }
            }
            return null;
        }
    }
}

/// <summary>An async action awaits it, and a coroutine yields it.</summary>
public readonly struct Wait : INotifyCompletion
{
    private readonly Run run;
    private readonly long tick;
    private readonly double time;

    internal Wait(Run run, long tick, double time)
    {
        this.run = run;
        this.tick = tick;
        this.time = time;
    }

    public bool IsCompleted => run.Cancellation.IsCancellationRequested || (run.Ticks > tick && run.Now >= time);

    public Wait GetAwaiter() => this;
    public void OnCompleted(Action continuation) => run.Add(this, continuation);
    public void GetResult() => run.Cancellation.ThrowIfCancellationRequested();
}
