// Async methods and coroutines as actions.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Graft;

internal interface IRoutine : IDisposable
{
    Status Step();
}

internal sealed class TaskRoutine(Task task) : IRoutine
{
    private bool hasEnded;

    public Status Step()
    {
        if (!task.IsCompleted)
        {
            return Status.Running;
        }
        hasEnded = true;
        task.GetAwaiter().GetResult();
        return task is Task<bool> { Result: false } ? Status.Failure : Status.Success;
    }

    /// <summary>It throws what the task threw as it was cancelled.</summary>
    public void Dispose()
    {
        if (!hasEnded && task.IsFaulted)
        {
            task.GetAwaiter().GetResult();
        }
    }
}

internal sealed class EnumeratorRoutine : IRoutine
{
    private readonly Stack<IEnumerator> stack = new();
    private object? awaited;

    public EnumeratorRoutine(IEnumerator outermost) => stack.Push(outermost);

    public Status Step()
    {
        if (awaited is Wait { IsCompleted: false } or Task { IsCompleted: false })
        {
            return Status.Running;
        }
        (awaited as Task)?.GetAwaiter().GetResult();
        while (stack.Count > 0)
        {
            if (!stack.Peek().MoveNext())
            {
                (stack.Pop() as IDisposable)?.Dispose();
                continue;
            }
            awaited = stack.Peek().Current;
            if (awaited is not IEnumerator inner)
            {
                return awaited switch
                {
                    null or Wait or Task => Status.Running,
                    Status status => status,
                    _ => throw new NotSupportedException(
                        $"A coroutine cannot yield a {awaited.GetType().Name}. For a time, yield run.Seconds()."),
                };
            }
            stack.Push(inner);
        }
        return Status.Success;
    }

    public void Dispose()
    {
        if (stack.TryPop(out IEnumerator? innermost))
        {
            try
            {
                (innermost as IDisposable)?.Dispose();
            }
            finally
            {
                Dispose();
            }
        }
    }
}

/// <summary>A world's runs. The state of each one's node is its number here.</summary>
internal sealed class RunTable
{
    public static readonly State<long> Number = new() { IsTransient = true };

    private readonly Dictionary<long, Run> runs = [];
    private long lastNumber;

    public Status Tick<TEntity>(TEntity entity, Context context, Func<TEntity, Run, IRoutine> start)
    {
        ref long number = ref context.Get(Number);
        if (!runs.TryGetValue(number, out Run? run))
        {
            runs.Add(number = ++lastNumber, run = new Run(context));
        }
        run.Enter(context);
        try
        {
            run.Routine ??= start(entity, run);
            run.ResumeWaiters();
            return run.Routine.Step();
        }
        finally
        {
            run.Leave();
        }
    }

    public void End(Context context)
    {
        if (runs.Remove(context.Get(Number), out Run? run))
        {
            run.Enter(context);
            try
            {
                run.Cancel();
            }
            finally
            {
                run.Leave();
            }
        }
    }

    /// <summary>For when the agents have been replaced without a halt.</summary>
    public void CancelAll(World world)
    {
        if (runs.Count == 0)
        {
            return;
        }
        Run[] all = [.. runs.OrderBy(entry => entry.Key).Select(entry => entry.Value)];
        runs.Clear();
        foreach (Run run in all)
        {
            world.LoggingFaults(run.Cancel);
        }
    }
}
