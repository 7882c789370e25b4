using System;
using Graft.Interop;

namespace Graft;

/// <summary>What a hook can learn about, and do to, the agent that it runs for. It cannot outlast the hook.</summary>
public readonly unsafe ref struct Context
{
    internal readonly NodeType Type;
    internal readonly NativeCall* Call;

    internal Context(World world, NodeType type, NativeCall* call)
    {
        World = world;
        Type = type;
        Call = call;
    }

    /// <summary>From a hook, some of its calls are put off or refused.</summary>
    public World World { get; }
    public Agent Agent => new(World, Call->Agent);
    /// <summary>The agent's clock, in seconds.</summary>
    public double Now => Call->Now;
    /// <summary>The seconds that this tick covers.</summary>
    public double DeltaTime => Call->Dt;
    /// <summary>Whether this is the node's first tick since it last finished or was halted.</summary>
    public bool IsStarting => Call->IsStarting != 0;
    /// <summary>In a halt, and at the end of a run that was halted.</summary>
    public HaltReason? HaltReason => Call->HaltReason < 0 ? null : (HaltReason)Call->HaltReason;
    /// <summary>At the end of a run that finished.</summary>
    public Status? FinalStatus => Native.OptionalStatus(Call->Status);

    /// <summary>A decorator's one child.</summary>
    public Child Child => new(Call->Context, 0);
    public Children Children => new(Call->Context);

    public T Get<T>(Param<T> param) => Read<T>(param);
    /// <summary>The value of its key.</summary>
    public T Get<T>(Output<T> output) => Read<T>(output);

    public void Set<T>(Output<T> output, T value)
    {
        using var encoded = Encoded.Of(value);
        Native.Check(Native.graft_param_set(Call->Context, Type.IndexOf(output), &encoded.Value));
    }

    /// <summary>Whether it has a value, from the file or by default.</summary>
    public bool IsGiven(Port port)
    {
        NativeValue value;
        Native.Check(Native.graft_param_get(Call->Context, Type.IndexOf(port), Kind.Nothing, &value));
        return value.Type != null;
    }

    public ref T Get<T>(State<T> state) where T : unmanaged =>
        ref *(ReferenceEquals(state, Type.State) && Call->State != null ? (T*)Call->State : throw Type.Undeclared("that state"));

    public ref T Get<T>(NodeMemory<T> memory) where T : unmanaged =>
        ref *(ReferenceEquals(memory, Type.Memory) ? (T*)Call->Memory : throw Type.Undeclared("that memory"));

    public T Get<T>(Key<T> key, Scope scope = Scope.Node)
    {
        NativeValue value;
        fixed (byte* name = key.Utf8Name)
        {
            Native.Check(Native.graft_context_get(Call->Context, scope, name, Codec<T>.Instance.Kind, &value));
        }
        return Codec<T>.Instance.Read(value);
    }

    public void Set<T>(Key<T> key, T value, Scope scope = Scope.Node)
    {
        using var encoded = Encoded.Of(value);
        fixed (byte* name = key.Utf8Name)
        {
            Native.Check(Native.graft_context_set(Call->Context, scope, name, &encoded.Value));
        }
    }

    /// <summary>How many events of that name are visible to this node.</summary>
    public int Count(AgentEvent @event)
    {
        nuint count;
        fixed (byte* name = @event.Utf8Name)
        {
            Native.Check(Native.graft_event_count(Call->Context, name, &count));
        }
        return (int)count;
    }

    public bool Has(AgentEvent @event) => Count(@event) > 0;

    /// <summary>Reads a field of one of those events, from the rank 0. It returns false if there is no such event.</summary>
    public bool TryGet<T>(AgentEvent @event, Key<T> field, out T value, int rank = 0)
    {
        NativeValue read;
        fixed (byte* name = @event.Utf8Name, fieldName = field.Utf8Name)
        {
            bool isVisible = IsVisible(Native.graft_event_get(Call->Context, name, (nuint)rank, fieldName, Codec<T>.Instance.Kind, &read));
            value = isVisible ? Codec<T>.Instance.Read(read) : default!;
            return isVisible;
        }
    }

    /// <summary>Takes the first of them away from all nodes, and returns whether there was one.</summary>
    public bool Take(AgentEvent @event)
    {
        fixed (byte* name = @event.Utf8Name)
        {
            return IsVisible(Native.graft_event_take(Call->Context, name));
        }
    }

    /// <summary>Sends it to the agents of that entity.</summary>
    public bool Send(EntityId entity, AgentEvent @event)
    {
        using var encoded = new EncodedEvent(@event);
        return World.WasDelivered(Native.graft_context_send_to_entity(Call->Context, (ulong)entity, encoded.Event));
    }

    /// <summary>Sends it to the other members of the agent's group.</summary>
    public bool SendToGroup(AgentEvent @event)
    {
        using var encoded = new EncodedEvent(@event);
        return World.WasDelivered(Native.graft_context_send_to_group(Call->Context, encoded.Event));
    }

    /// <summary>One draw from the agent's own generator, in [0, 1).</summary>
    public double Random()
    {
        double draw;
        Native.Check(Native.graft_context_random(Call->Context, &draw));
        return draw;
    }

    /// <summary>Writes a line to the world's log, with this node's file and line.</summary>
    public void Log(string message)
    {
        using var text = new EncodedText(message);
        Native.Check(Native.graft_context_log(Call->Context, text.Bytes));
    }

    /// <summary>Tells the debugger why this tick ends as it does, in words that follow "because".</summary>
    public void Explain(string words)
    {
        using var text = new EncodedText(words);
        Native.Check(Native.graft_context_explain(Call->Context, text.Bytes));
    }

    /// <summary>Runs it once the outermost call into the world is over.</summary>
    public void Defer(Action work)
    {
        Native.Check(Native.graft_context_defer(Call->Context, Callbacks.Deferred, Call->WorldUser));
        World.Deferred.Enqueue(work);
    }

    /// <summary>For a type with the trait lets_agent_sleep: it must be ticked again by then. <see cref="Now"/> means the next tick.</summary>
    public void WakeAt(double time) => Native.Check(Native.graft_context_wake_at(Call->Context, time));

    /// <summary>Return it from an action that allows sleep, which is then not ticked for so long, or until it is woken.</summary>
    public Status Sleep(double seconds = double.PositiveInfinity)
    {
        Native.Check(Native.graft_context_sleep(Call->Context, seconds));
        return Status.Running;
    }

    /// <summary>The game can wake just this run of this action with it. Any earlier one goes stale.</summary>
    public Ticket TakeTicket()
    {
        Ticket ticket;
        Native.Check(Native.graft_context_ticket(Call->Context, &ticket));
        return ticket;
    }

    /// <summary>What came with the ticket, on the tick that follows the wake.</summary>
    public Status? Answer => Native.OptionalStatus(Waking.Answer);
    public WakeCause WakeCause => Waking.Cause;

    private (WakeCause Cause, int Answer) Waking
    {
        get
        {
            (WakeCause Cause, int Answer) waking;
            Native.Check(Native.graft_context_waking(Call->Context, &waking.Cause, &waking.Answer));
            return waking;
        }
    }

    private T Read<T>(Port port)
    {
        nuint index = Type.IndexOf(port);
        if (index < 8 && ((Call->LiteralBits >> (int)index) & 1) != 0)
        {
            return Codec<T>.Instance.ReadLiteral!(Call->Literals[index]);
        }
        return ReadBound<T>(index);
    }

    private T ReadBound<T>(nuint index)
    {
        NativeValue value;
        Codec<T> codec = Codec<T>.Instance;
        Native.Check(Native.graft_param_get(Call->Context, index, codec.Kind, &value));
        return value.Kind != Kind.Nothing ? codec.Read(value) : default!;
    }

    private static bool IsVisible(ErrorCode code)
    {
        Native.Check(code == ErrorCode.NoEvent ? ErrorCode.None : code);
        return code == ErrorCode.None;
    }
}
