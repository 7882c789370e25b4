// Node types as classes. One object serves all agents, so what changes goes in a State or a NodeMemory.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Graft.Interop;

namespace Graft;

/// <summary>Its fields that hold a <see cref="NodePart"/> are its params, outputs, state and memory.</summary>
public abstract class Node<TEntity>
{
    private protected Node() { }

    /// <summary>It runs last in each run, however that ends.</summary>
    protected virtual void End(TEntity entity, Context context) { }

    internal abstract NodeType<TEntity> Register(string name, Registry<TEntity> registry);

    private protected NodePart[] Parts => [.. Fields.Select(field => field.GetValue(this)).OfType<NodePart>().Distinct()];

    /// <summary>Only a hook that is overridden costs a call.</summary>
    private protected NodeType<TEntity> WithHooks(NodeType<TEntity> type) => IsOverridden(new NodeHook<TEntity>(End)) ? type.OnEnd(End) : type;

    private protected static bool IsOverridden(Delegate hook) =>
        hook.Method.DeclaringType?.Assembly != typeof(NodePart).Assembly;

    private IEnumerable<FieldInfo> Fields
    {
        get
        {
            const BindingFlags own = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static |
                BindingFlags.Public | BindingFlags.NonPublic;
            var lineage = new Stack<Type>();
            for (Type? type = GetType(); type != null; type = type.BaseType)
            {
                lineage.Push(type);
            }
            return lineage.SelectMany(type => type.GetFields(own).OrderBy(field => field.MetadataToken));
        }
    }
}

public abstract class ConditionNode<TEntity> : Node<TEntity>
{
    /// <summary>Aborts may call it at any point of a tick, so it should change nothing.</summary>
    protected abstract bool Test(TEntity entity, Context context);

    internal override NodeType<TEntity> Register(string name, Registry<TEntity> registry) =>
        WithHooks(registry.Condition(name, Test, Parts));
}

public abstract class ServiceNode<TEntity> : Node<TEntity>
{
    protected abstract void Tick(TEntity entity, Context context);

    internal override NodeType<TEntity> Register(string name, Registry<TEntity> registry) =>
        WithHooks(registry.Service(name, Tick, Parts));
}

/// <summary>A node that can take several ticks.</summary>
public abstract class RunningNode<TEntity> : Node<TEntity>
{
    private readonly NodeKind kind;

    private protected RunningNode(NodeKind kind) => this.kind = kind;

    /// <summary>It runs before the first tick of each run.</summary>
    protected virtual void Start(TEntity entity, Context context) { }

    protected abstract Status Tick(TEntity entity, Context context);

    /// <summary>It runs when a run is stopped before it finishes.</summary>
    protected virtual void Halt(TEntity entity, Context context) { }

    internal override NodeType<TEntity> Register(string name, Registry<TEntity> registry)
    {
        NodeType<TEntity> type = WithHooks(registry.Add(name, kind, Tick, Parts));
        type = IsOverridden(new NodeHook<TEntity>(Start)) ? type.OnStart(Start) : type;
        return IsOverridden(new NodeHook<TEntity>(Halt)) ? type.OnHalt(Halt) : type;
    }
}

public abstract class ActionNode<TEntity>() : RunningNode<TEntity>(NodeKind.Action);

/// <summary>It steers <see cref="Context.Child"/>.</summary>
public abstract class DecoratorNode<TEntity>() : RunningNode<TEntity>(NodeKind.Decorator)
{
    /// <summary>Whether it would now fail without ticking its child. It gets no state.</summary>
    protected virtual bool Refuses(TEntity entity, Context context) => false;

    internal override NodeType<TEntity> Register(string name, Registry<TEntity> registry)
    {
        NodeType<TEntity> type = base.Register(name, registry);
        return IsOverridden(new NodeFunction<TEntity, bool>(Refuses)) ? type.Refuses(Refuses) : type;
    }
}

/// <summary>It steers <see cref="Context.Children"/>.</summary>
public abstract class CompositeNode<TEntity>() : RunningNode<TEntity>(NodeKind.Composite);
