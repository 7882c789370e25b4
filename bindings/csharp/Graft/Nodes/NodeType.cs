using System;
using System.Linq;
using Graft.Interop;

namespace Graft;

public delegate TResult NodeFunction<in TEntity, out TResult>(TEntity entity, Context context);

public delegate void NodeHook<in TEntity>(TEntity entity, Context context);

/// <summary>The part of a node type that does not depend on the entity's type.</summary>
public abstract class NodeType
{
    private protected NodeType(string name, NodeKind kind, NodePart[] parts)
    {
        Name = name;
        Kind = kind;
        Ports = [.. parts.OfType<Port>()];
        Storage[] storage = [.. parts.OfType<Storage>()];
        if (storage.GroupBy(each => each.IsMemory).Any(alike => alike.Count() > 1))
        {
            throw new ArgumentException($"\"{name}\" can have only one state and one memory. Use a struct.");
        }
        State = storage.FirstOrDefault(each => !each.IsMemory);
        Memory = storage.FirstOrDefault(each => each.IsMemory);
    }

    public string Name { get; }

    internal NodeKind Kind { get; }
    internal Port[] Ports { get; }
    internal Storage? State { get; }
    internal Storage? Memory { get; }

    internal nuint IndexOf(Port port)
    {
        Port[] ports = Ports;
        for (int index = 0; index < ports.Length; ++index)
        {
            if (ReferenceEquals(ports[index], port))
            {
                return (nuint)index;
            }
        }
        throw Undeclared($"the param \"{port.Name}\"");
    }

    internal InvalidOperationException Undeclared(string part) => new($"\"{Name}\" was not registered with {part}.");
}

/// <summary>A registered type. Its methods add to it, and return it.</summary>
public sealed unsafe class NodeType<TEntity> : NodeType
{
    private readonly NodeFunction<TEntity, Status> tick;
    private NodeHook<TEntity>? start, halt, end;
    private NodeFunction<TEntity, bool>? refuses;
    private string? description, traits;
    private bool canSleep, acceptsAnyParams;

    internal NodeType(string name, NodeKind kind, NodeFunction<TEntity, Status> tick, NodePart[] parts)
        : base(name, kind, parts) => this.tick = tick;

    internal bool IsInstant { get; set; }

    /// <summary>It runs before the first tick of each run.</summary>
    public NodeType<TEntity> OnStart(NodeHook<TEntity> hook) => With(() => start += hook);

    /// <summary>It runs when a run is stopped before it finishes.</summary>
    public NodeType<TEntity> OnHalt(NodeHook<TEntity> hook) => With(() => halt += hook);

    /// <summary>It runs last in each run, however that ends.</summary>
    public NodeType<TEntity> OnEnd(NodeHook<TEntity> hook) => With(() => end += hook);

    /// <summary>Whether a decorator would now fail without ticking its child. The test gets no state.</summary>
    public NodeType<TEntity> Refuses(NodeFunction<TEntity, bool> test) => With(() => refuses = test);

    /// <summary>A sentence or two for designers.</summary>
    public NodeType<TEntity> Describe(string text) => With(() => description = text);

    /// <summary>A JSON object, as in graft.nodes.json.</summary>
    public NodeType<TEntity> WithTraits(string json) => With(() => traits = json);

    /// <summary>The action may then sleep, and take tickets.</summary>
    public NodeType<TEntity> AllowSleep() => With(() => canSleep = true);

    /// <summary>Tree files may then give it params that it does not declare.</summary>
    public NodeType<TEntity> AllowAnyParams() => With(() => acceptsAnyParams = true);

    internal Status RunHook(Hook hook, TEntity entity, Context context)
    {
        if (hook == Hook.Tick)
        {
            return tick(entity, context);
        }
        if (hook == Hook.Refuses)
        {
            return refuses!(entity, context) ? Status.Success : Status.Failure;
        }
        (hook switch { Hook.Start => start, Hook.Halt => halt, _ => end })!(entity, context);
        return Status.Success;
    }

    internal NativeNodeType Describe(int index, ref Scratch scratch)
    {
        NativeParam* ports = scratch.Array<NativeParam>(Ports.Length);
        for (int rank = 0; rank < Ports.Length; ++rank)
        {
            ports[rank] = Ports[rank].Describe(ref scratch);
        }
        return new NativeNodeType
        {
            Size = (nuint)sizeof(NativeNodeType),
            Name = scratch.Text(Name),
            Description = scratch.Text(description),
            Params = new Slice(ports, Ports.Length),
            Traits = scratch.Text(traits),
            State = State != null ? State.Describe(ref scratch) : null,
            Memory = Memory != null ? Memory.Describe(ref scratch) : null,
            Tick = Callbacks.Tick,
            Start = start != null ? Callbacks.Start : default,
            Halt = halt != null ? Callbacks.Halt : default,
            End = end != null ? Callbacks.End : default,
            Refuses = refuses != null ? Callbacks.Refuses : default,
            User = (IntPtr)index,
            Kind = Kind,
            IsInstant = Native.Flag(IsInstant),
            CanSleep = Native.Flag(canSleep),
            AcceptsAnyParams = Native.Flag(acceptsAnyParams),
        };
    }

    internal NodeType<TEntity> Copy() => (NodeType<TEntity>)MemberwiseClone();

    private NodeType<TEntity> With(Action change)
    {
        change();
        return this;
    }
}
