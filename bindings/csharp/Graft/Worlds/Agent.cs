using System;
using System.Collections.Generic;
using Graft.Interop;

namespace Graft;

/// <summary>
/// A handle to one agent of one world. From a callback, the calls that change it are put off until the outermost call
/// ends, but for writes and events.
/// </summary>
public readonly unsafe struct Agent : IEquatable<Agent>
{
    private readonly World? world;

    internal Agent(World world, ulong id)
    {
        this.world = world;
        Id = id;
    }

    public World World => world ?? throw new InvalidOperationException("This agent was never spawned.");
    /// <summary>For the game's own saves and messages; see <see cref="World.Agent"/>.</summary>
    public ulong Id { get; }

    /// <summary>It is false once the agent has been removed, or its world disposed.</summary>
    public bool Exists => world != null && Describe(out _) is not (ErrorCode.StaleAgent or ErrorCode.StaleHandle);
    public EntityId EntityId => (EntityId)Info.Entity;
    /// <summary>What the root last returned. It is null before the first tick, and after a reset.</summary>
    public Status? Status => Native.OptionalStatus(Info.Status);
    public TreeHandle Tree => new(World, Info.Tree);
    /// <summary>It is 0 for none.</summary>
    public ulong GroupId => Info.Group;
    public bool IsPaused => Info.IsPaused != 0;
    public double TimeScale => Info.TimeScale;

    /// <summary>The running leaves, in tree order.</summary>
    public IReadOnlyList<NodeInfo> RunningActions
    {
        get
        {
            Slice nodes;
            World.Check(Native.graft_agent_running(Handle, Id, &nodes.Data, &nodes.Size));
            return World.Keeping(NodeInfo.ListOf(nodes));
        }
    }

    /// <summary>The current state of each running machine, outer ones first.</summary>
    public IReadOnlyList<string> States
    {
        get
        {
            Slice names;
            World.Check(Native.graft_agent_states(Handle, Id, &names.Data, &names.Size));
            return World.Keeping(ReloadReport.Texts(names));
        }
    }

    private IntPtr Handle => World.Handle;

    private NativeAgentInfo Info
    {
        get
        {
            World.Check(Describe(out NativeAgentInfo info));
            return info;
        }
    }

    /// <summary>An agent sees its top file's keys, then its group's, then the globals.</summary>
    public T Get<T>(Key<T> key)
    {
        NativeValue value;
        fixed (byte* name = key.Utf8Name)
        {
            World.Check(Native.graft_agent_get(Handle, Id, name, Codec<T>.Instance.Kind, &value));
        }
        return World.Keeping(Codec<T>.Instance.Read(value));
    }

    public void Set<T>(Key<T> key, T value)
    {
        using var encoded = Encoded.Of(value);
        fixed (byte* name = key.Utf8Name)
        {
            World.Check(Native.graft_agent_set(Handle, Id, name, &encoded.Value));
        }
    }

    /// <summary>Whether a key of that name is visible, whatever its type.</summary>
    public bool Has(Key key)
    {
        NativeValue value;
        fixed (byte* name = key.Utf8Name)
        {
            World.Check(Native.graft_agent_get(Handle, Id, name, Kind.Nothing, &value));
        }
        return value.Type != null;
    }

    /// <summary>It is visible throughout the agent's next tick. This returns false if the agent is gone, or has 256 pending.</summary>
    public bool Send(AgentEvent @event)
    {
        using var encoded = new EncodedEvent(@event);
        return World.WasDelivered(Native.graft_agent_send(Handle, Id, encoded.Event));
    }

    /// <summary>Halts what it is running, and then forgets it.</summary>
    public void Remove() => World.Check(Native.graft_agent_remove(Handle, Id));
    /// <summary>Halts what it is running, and puts its keys and all that it remembers back to the start.</summary>
    public void Reset() => World.Check(Native.graft_agent_reset(Handle, Id));
    /// <summary>Resets it onto another tree.</summary>
    public void SetTree(TreeHandle tree) => World.Check(Native.graft_agent_set_tree(Handle, Id, tree.Number));
    public void SetGroup(ulong group) => World.Check(Native.graft_agent_set_group(Handle, Id, group));
    /// <summary>Stops its ticks and its clock, and halts nothing.</summary>
    public void Pause() => World.Check(Native.graft_agent_set_paused(Handle, Id, 1));
    public void Resume() => World.Check(Native.graft_agent_set_paused(Handle, Id, 0));
    /// <summary>From 0 to 1,000.</summary>
    public void SetTimeScale(double scale) => World.Check(Native.graft_agent_set_time_scale(Handle, Id, scale));
    /// <summary>It is then ticked only on every nth tick, from 1 to 256.</summary>
    public void SetTickInterval(int ticks) => World.Check(Native.graft_agent_set_tick_interval(Handle, Id, (uint)ticks));
    /// <summary>Wakes those of its actions that sleep with no time set.</summary>
    public void Wake() => World.Check(Native.graft_agent_wake(Handle, Id));

    /// <summary>The agent with its own clock, but without its entity or the globals.</summary>
    public byte[] Save()
    {
        Slice save;
        World.Check(Native.graft_agent_save(Handle, Id, &save));
        return World.Keeping(save.Of<byte>().ToArray());
    }

    public bool Equals(Agent other) => world == other.world && Id == other.Id;
    public override bool Equals(object? obj) => obj is Agent other && Equals(other);
    public override int GetHashCode() => Id.GetHashCode();
    public override string ToString() => $"agent {Id}";
    public static bool operator ==(Agent left, Agent right) => left.Equals(right);
    public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

    private ErrorCode Describe(out NativeAgentInfo info)
    {
        var filled = new NativeAgentInfo { Size = (nuint)sizeof(NativeAgentInfo) };
        ErrorCode code = Native.graft_agent_describe(Handle, Id, &filled);
        info = filled;
        return code;
    }
}
