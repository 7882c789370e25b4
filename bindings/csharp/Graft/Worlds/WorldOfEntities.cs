using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Graft.Interop;

namespace Graft;

/// <summary>Trees, the agents that run them, and their clock.</summary>
public sealed unsafe class World<TEntity> : World
{
    private readonly NodeType<TEntity>[] types;
    /// <summary>An agent's slot is the low half of its id.</summary>
    private TEntity[] entitiesBySlot = [];
    /// <summary>A load can start a decorator before its agent has a slot here.</summary>
    private Dictionary<ulong, TEntity>? arriving;
    private ulong highestId;

    public World(Registry<TEntity> registry, WorldOptions? options = null) : base(options)
    {
        IntPtr native;
        Native.Check(Native.graft_registry_create(&native));
        try
        {
            types = registry.Fill(native);
            Create(native);
        }
        finally
        {
            Native.graft_registry_destroy(native);
        }
    }

    /// <summary>It is an agent's last callback.</summary>
    public event Action<Agent, TEntity>? Removed;

    /// <param name="tree">It is one of this world's.</param>
    /// <param name="entity">The agent's hooks get it.</param>
    /// <param name="id">Keys and saves know the entity by it. Without one, it is the next above all so far.</param>
    /// <param name="group">With 0, the agent is in none.</param>
    /// <param name="seed">Without one, it follows from the agent's handle.</param>
    public Agent Spawn(TreeHandle tree, TEntity entity, EntityId id = EntityId.None, ulong group = 0, ulong? seed = null)
    {
        var options = new NativeSpawnOptions
        {
            Size = (nuint)sizeof(NativeSpawnOptions),
            Group = group,
            Seed = seed ?? 0,
            HasSeed = Native.Flag(seed.HasValue),
        };
        ulong entityId = IdOrNext(id), agent;
        Check(Native.graft_world_spawn(Handle, tree.Number, entityId, &options, &agent));
        Place(agent, entityId, entity);
        return Agent(agent);
    }

    public TEntity EntityOf(Agent agent) => agent.World == this && agent.Exists
        ? entitiesBySlot[(uint)agent.Id]
        : throw new GraftException(ErrorCode.StaleAgent, "this world has no such agent");

    /// <summary>Forgets every agent, and runs no hook.</summary>
    public void DiscardAgents()
    {
        Check(Native.graft_world_discard_agents(Handle));
        entitiesBySlot = [];
        Runs.CancelAll(this);
    }

    /// <summary>Replaces the clock, the globals and all agents, without halting them.</summary>
    /// <param name="save">It is from <see cref="World.Save"/>, in any language.</param>
    /// <param name="entityOf">It finds the entity of an id. If it throws, the save is refused.</param>
    /// <param name="options">It may be null.</param>
    public LoadSaveReport LoadSave(ReadOnlySpan<byte> save, Func<EntityId, TEntity> entityOf, LoadSaveOptions? options = null)
    {
        var found = new Dictionary<ulong, TEntity>();
        using var loading = new SaveLoading(options, id => found[id] = entityOf((EntityId)id));
        NativeLoadSaveOptions given = loading.Options;
        NativeReport* report = null;
        Dictionary<ulong, TEntity>? outer = arriving;
        fixed (byte* bytes = &MemoryMarshal.GetReference(save))
        {
            arriving = found;
            ErrorCode code = Native.graft_world_load_save(Handle, bytes, (nuint)save.Length, &given, &report);
            arriving = outer;
            Check(code, &report, loading.Fault);
        }
        var result = new LoadSaveReport(this, report, 0);
        TEntity[] before = entitiesBySlot;
        entitiesBySlot = [];
        foreach (Agent agent in Agents)
        {
            // A hook may have spawned one as the load ended.
            ulong id = (ulong)agent.EntityId;
            Place(agent.Id, id, found.TryGetValue(id, out TEntity? entity) ? entity : before[(uint)agent.Id]);
        }
        Runs.CancelAll(this);
        return result;
    }

    /// <summary>Adds the agent of an <see cref="Agent.Save"/>, from this world or any other.</summary>
    public LoadSaveReport LoadAgent(ReadOnlySpan<byte> save, TEntity entity, EntityId id = EntityId.None, LoadSaveOptions? options = null)
    {
        using var loading = new SaveLoading(options, null);
        NativeLoadSaveOptions given = loading.Options;
        NativeReport* report = null;
        ulong entityId = IdOrNext(id), agent;
        Dictionary<ulong, TEntity>? outer = arriving;
        fixed (byte* bytes = &MemoryMarshal.GetReference(save))
        {
            arriving = new() { [entityId] = entity };
            ErrorCode code = Native.graft_world_load_agent(Handle, bytes, (nuint)save.Length, entityId, &given, &agent, &report);
            arriving = outer;
            Check(code, &report, loading.Fault);
        }
        Place(agent, entityId, entity);
        return new LoadSaveReport(this, report, agent);
    }

    /// <summary>Copies all that ticks change, for rollback. Pass an old snapshot to reuse its memory.</summary>
    public Snapshot<TEntity> TakeSnapshot(Snapshot<TEntity>? reused = null)
    {
        Snapshot<TEntity> snapshot = reused ?? new Snapshot<TEntity>(this);
        uint number = snapshot.Number;
        Check(Native.graft_snapshot_take(Handle, &number));
        (snapshot.Number, snapshot.HighestId) = (number, highestId);
        CopyEntities(entitiesBySlot, ref snapshot.Entities);
        return snapshot;
    }

    /// <summary>It also undoes spawns and removals. It is refused after a reload, an unload or the load of a save.</summary>
    public void Restore(Snapshot<TEntity> snapshot)
    {
        Check(Native.graft_snapshot_restore(Handle, snapshot.Number));
        highestId = snapshot.HighestId;
        CopyEntities(snapshot.Entities, ref entitiesBySlot);
        Runs.CancelAll(this);
    }

    internal override Status RunHook(Hook hook, NativeCall* call)
    {
        NodeType<TEntity> type = types[(long)call->User];
        if (arriving == null || !arriving.TryGetValue(call->Entity, out TEntity? entity))
        {
            entity = entitiesBySlot[(uint)call->Agent];
        }
        return type.RunHook(hook, entity, new Context(this, type, call));
    }

    internal override void TellOfRemoval(ulong agent)
    {
        try
        {
            TEntity entity = entitiesBySlot[(uint)agent];
            entitiesBySlot[(uint)agent] = default!;
            Removed?.Invoke(Agent(agent), entity);
        }
        catch (Exception exception)
        {
            LogFault(exception);
        }
    }

    private ulong IdOrNext(EntityId id) => id != EntityId.None ? (ulong)id : highestId + 1;

    private void Place(ulong agent, ulong id, TEntity entity)
    {
        int slot = (int)(uint)agent;
        if (slot >= entitiesBySlot.Length)
        {
            Array.Resize(ref entitiesBySlot, Math.Max(slot + 1, 2 * entitiesBySlot.Length));
        }
        entitiesBySlot[slot] = entity;
        highestId = Math.Max(highestId, id);
    }

    private static void CopyEntities(TEntity[] source, ref TEntity[] copy)
    {
        Array.Resize(ref copy, source.Length);
        source.CopyTo(copy, 0);
    }
}

/// <summary>A copy of a world's state. Its memory is freed when it or its world is disposed.</summary>
public sealed unsafe class Snapshot<TEntity> : IDisposable
{
    private readonly World world;
    internal TEntity[] Entities = [];

    internal Snapshot(World world) => this.world = world;

    internal uint Number { get; set; }
    internal ulong HighestId { get; set; }

    public void Dispose()
    {
        ErrorCode code = Native.graft_snapshot_destroy(world.Handle, Number);
        world.Check(code is ErrorCode.StaleHandle or ErrorCode.StaleSnapshot ? ErrorCode.None : code);
        Entities = [];
    }
}
