using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Graft.Interop;

namespace Graft;

/// <summary>
/// The node types and value types that tree files may use, beside the built-ins. A world takes a copy, so register
/// everything first. The entity is how callbacks find their agent in the game.
/// </summary>
public sealed unsafe class Registry<TEntity>
{
    private readonly List<NodeType<TEntity>> nodes = [];
    private readonly List<(string Name, Storage Sample)> valueTypes = [];

    public NodeType<TEntity> Action(string name, NodeFunction<TEntity, Status> tick, params NodePart[] parts) =>
        Add(name, NodeKind.Action, tick, parts);

    /// <summary>It finishes at once: true is success.</summary>
    public NodeType<TEntity> Action(string name, NodeFunction<TEntity, bool> tick, params NodePart[] parts) =>
        Instant(Add(name, NodeKind.Action, Testing(tick), parts));

    /// <summary>It succeeds at once.</summary>
    public NodeType<TEntity> Action(string name, NodeHook<TEntity> tick, params NodePart[] parts) =>
        Instant(Add(name, NodeKind.Action, Succeeding(tick), parts));

    /// <summary>Aborts may call it at any point of a tick, so it should change nothing.</summary>
    public NodeType<TEntity> Condition(string name, NodeFunction<TEntity, bool> test, params NodePart[] parts) =>
        Add(name, NodeKind.Condition, Testing(test), parts);

    /// <summary>It runs at an interval while the node that it stands on is ticked.</summary>
    public NodeType<TEntity> Service(string name, NodeHook<TEntity> tick, params NodePart[] parts) =>
        Add(name, NodeKind.Service, Succeeding(tick), parts);

    public NodeType<TEntity> Decorator(string name, NodeFunction<TEntity, Status> tick, params NodePart[] parts) =>
        Add(name, NodeKind.Decorator, tick, parts);

    public NodeType<TEntity> Composite(string name, NodeFunction<TEntity, Status> tick, params NodePart[] parts) =>
        Add(name, NodeKind.Composite, tick, parts);

    /// <summary>The action runs until the task ends, and then succeeds. See <see cref="Run"/>.</summary>
    public NodeType<TEntity> AsyncAction(string name, Func<TEntity, Run, Task> start, params NodePart[] parts) =>
        AddRoutine(name, (entity, run) => new TaskRoutine(start(entity, run)), parts);

    /// <summary>The task's result is the action's: true is success.</summary>
    public NodeType<TEntity> AsyncAction(string name, Func<TEntity, Run, Task<bool>> start, params NodePart[] parts) =>
        AddRoutine(name, (entity, run) => new TaskRoutine(start(entity, run)), parts);

    /// <summary>
    /// The action takes one step on each tick, and succeeds at the end. It may yield null, a <see cref="Wait"/>,
    /// another enumerator, a task, or the status to end with.
    /// </summary>
    public NodeType<TEntity> Coroutine(string name, Func<TEntity, Run, IEnumerator> start, params NodePart[] parts) =>
        AddRoutine(name, (entity, run) => new EnumeratorRoutine(start(entity, run)), parts);

    public NodeType<TEntity> Add(string name, Node<TEntity> node) => node.Register(name, this);

    /// <summary>
    /// Lets keys and params hold a struct or an enum, which tree files call <paramref name="name"/>. They write its
    /// members with a small first letter. A type has the same name in every registry.
    /// </summary>
    public void ValueType<T>(string name, T initial = default) where T : unmanaged
    {
        Codecs.AddObject<T>(name);
        valueTypes.Add((name, new State<T>(initial)));
    }

    /// <summary>Lets a T stand for a type that Graft knows, as an engine's vector does for Vec3, in every registry.</summary>
    public void Alias<T, TStored>(Func<T, TStored> store, Func<TStored, T> restore) => Codecs.AddAlias(store, restore);

    internal NodeType<TEntity> Add(string name, NodeKind kind, NodeFunction<TEntity, Status> tick, NodePart[] parts)
    {
        var type = new NodeType<TEntity>(name, kind, tick, parts);
        nodes.Add(type);
        return type;
    }

    /// <summary>The library knows each node type by its index in the result.</summary>
    internal NodeType<TEntity>[] Fill(IntPtr native)
    {
        var scratch = new Scratch();
        try
        {
            foreach (var (name, sample) in valueTypes)
            {
                Native.Check(Native.graft_registry_add_value_type(native, scratch.Text(name), sample.Describe(ref scratch)));
            }
            for (int index = 0; index < nodes.Count; ++index)
            {
                NativeNodeType type = nodes[index].Describe(index, ref scratch);
                Native.Check(Native.graft_registry_add_node(native, &type));
            }
            return [.. nodes.Select(type => type.Copy())];
        }
        finally
        {
            scratch.Dispose();
        }
    }

    private NodeType<TEntity> AddRoutine(string name, Func<TEntity, Run, IRoutine> start, NodePart[] parts) =>
        Action(name, (entity, context) => context.World.Runs.Tick(entity, context, start), [.. parts, RunTable.Number])
            .OnEnd((_, context) => context.World.Runs.End(context));

    private static NodeType<TEntity> Instant(NodeType<TEntity> type)
    {
        type.IsInstant = true;
        return type;
    }

    private static NodeFunction<TEntity, Status> Testing(NodeFunction<TEntity, bool> test) =>
        (entity, context) => test(entity, context) ? Status.Success : Status.Failure;

    private static NodeFunction<TEntity, Status> Succeeding(NodeHook<TEntity> hook) => (entity, context) =>
    {
        hook(entity, context);
        return Status.Success;
    };
}
