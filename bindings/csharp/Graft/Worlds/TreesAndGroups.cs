using System;
using System.Collections.Generic;
using Graft.Interop;

namespace Graft;

/// <summary>A handle to one loaded tree of one world, through every reload.</summary>
public readonly unsafe struct TreeHandle : IEquatable<TreeHandle>
{
    private readonly World world;

    internal TreeHandle(World world, uint number)
    {
        this.world = world;
        Number = number;
    }

    internal uint Number { get; }

    /// <summary>Sends it to every agent of the tree. This returns false if none has room for it.</summary>
    public bool Broadcast(AgentEvent @event)
    {
        using var encoded = new EncodedEvent(@event);
        return world.WasDelivered(Native.graft_tree_send(world.Handle, Number, encoded.Event));
    }

    /// <summary>It is refused while an agent runs the tree.</summary>
    public void Unload() => world.Check(Native.graft_world_unload(world.Handle, Number));

    public bool Equals(TreeHandle other) => Number == other.Number;
    public override bool Equals(object? obj) => obj is TreeHandle other && Equals(other);
    public override int GetHashCode() => (int)Number;
    public static bool operator ==(TreeHandle left, TreeHandle right) => left.Equals(right);
    public static bool operator !=(TreeHandle left, TreeHandle right) => !left.Equals(right);
}

/// <summary>Agents that share keys, places and pauses.</summary>
public readonly unsafe struct Group
{
    private readonly World world;

    internal Group(World world, ulong id)
    {
        this.world = world;
        Id = id;
    }

    public ulong Id { get; }
    public IReadOnlyList<Agent> Members => world.AgentsOf(Id);

    /// <summary>A group sees its shared keys, and then the globals.</summary>
    public T Get<T>(Key<T> key)
    {
        NativeValue value;
        fixed (byte* name = key.Utf8Name)
        {
            world.Check(Native.graft_group_get(world.Handle, Id, name, Codec<T>.Instance.Kind, &value));
        }
        return world.Keeping(Codec<T>.Instance.Read(value));
    }

    public void Set<T>(Key<T> key, T value)
    {
        using var encoded = Encoded.Of(value);
        fixed (byte* name = key.Utf8Name)
        {
            world.Check(Native.graft_group_set(world.Handle, Id, name, &encoded.Value));
        }
    }

    /// <summary>This returns false if no member has room for it.</summary>
    public bool Send(AgentEvent @event)
    {
        using var encoded = new EncodedEvent(@event);
        return world.WasDelivered(Native.graft_group_send(world.Handle, Id, encoded.Event));
    }

    /// <summary>Puts its shared keys back to their defaults, and ends its pauses.</summary>
    public void Reset() => world.Check(Native.graft_group_reset(world.Handle, Id));
}
