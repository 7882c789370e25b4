using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Graft.Interop;

namespace Graft;

/// <summary>
/// The part of a world that does not depend on the entity's type. Use it from one thread at a time. A call that is
/// refused changes nothing, and throws a <see cref="GraftException"/>.
/// </summary>
public abstract unsafe class World : IDisposable
{
    private readonly WorldOptions options;

    private protected World(WorldOptions? given)
    {
        options = given?.Copy() ?? new WorldOptions();
        Files = options.ReadFile != null ? new(options.ReadFile, options.HotReload ? options.PollInterval : null) : null;
    }

    /// <summary>The entities may be gone by now, so the agents are not halted.</summary>
    ~World()
    {
        // Without a handle, the library may not even have loaded.
        if (Handle != IntPtr.Zero)
        {
            Native.graft_world_destroy(Handle);
        }
    }

    /// <summary>The clock, in seconds.</summary>
    public double Now
    {
        get
        {
            double seconds;
            Check(Native.graft_world_now(Handle, &seconds));
            return seconds;
        }
    }

    /// <summary>They are in the order in which they tick.</summary>
    public IReadOnlyList<Agent> Agents => AgentsOf(0);

    /// <summary>Its keys are the globals.</summary>
    public Group Globals => new(this, 0);

    /// <summary>The bytes that the world and its snapshots hold outside the managed heap.</summary>
    public long NativeBytes
    {
        get
        {
            nuint bytes;
            Check(Native.graft_world_memory(Handle, &bytes));
            return (long)bytes;
        }
    }

    internal IntPtr Handle { get; private set; }
    internal GameFiles? Files { get; }
    internal RunTable Runs { get; } = new();
    internal Queue<Action> Deferred { get; } = new();
    internal Func<Agent, string>? AgentName { get; set; }

    /// <summary>Removes the agents, which halts them. From a callback, it is put off until the outermost call ends.</summary>
    public void Dispose()
    {
        Native.graft_world_destroy(Handle);
        GC.SuppressFinalize(this);
    }

    /// <summary>Reads and compiles a tree and its subtrees. Any warnings go to the log.</summary>
    /// <param name="path">A path that is already loaded gives the same tree.</param>
    /// <param name="text">It stands for the file from now on. If the path is in use, this is an edit.</param>
    /// <param name="requiredKeys">The tree must declare these, after every later edit too.</param>
    public TreeHandle Load(string path, string? text = null, IReadOnlyList<Key>? requiredKeys = null)
    {
        var scratch = new Scratch();
        try
        {
            requiredKeys ??= [];
            NativeRequiredKey* keys = scratch.Array<NativeRequiredKey>(requiredKeys.Count);
            for (int index = 0; index < requiredKeys.Count; ++index)
            {
                keys[index].Name = scratch.Text(requiredKeys[index].Name);
                keys[index].Type = scratch.Text(requiredKeys[index].TypeName);
            }
            var given = new NativeLoadOptions
            {
                Size = (nuint)sizeof(NativeLoadOptions),
                Text = text != null ? scratch.Bytes(text) : default,
                RequiredKeys = new Slice(keys, requiredKeys.Count),
            };
            uint tree;
            NativeReport* report = null;
            Check(Native.graft_world_load(Handle, scratch.Text(path), &given, &tree, &report), &report);
            Array.ForEach(Diagnostic.ListOf(report), warning => Log(LogLevel.Warning, warning.ToString()));
            return new TreeHandle(this, tree);
        }
        finally
        {
            scratch.Dispose();
        }
    }

    /// <summary>Reads every file in use again, and applies the changes. An edit with an error is only reported.</summary>
    public ReloadReport Reload()
    {
        NativeReport* report;
        ErrorCode code = Native.graft_world_reload(Handle, &report);
        Check(code == ErrorCode.BrokenTree ? ErrorCode.None : code);
        return Keeping(new ReloadReport(report));
    }

    /// <summary>Advances the clock, and then ticks each agent once.</summary>
    public void Tick(double seconds)
    {
        if (Files != null && Files.HaveChanged())
        {
            Reload();
        }
        Check(Native.graft_world_tick(Handle, seconds));
    }

    /// <summary>A group is any number but 0. It need have no members yet.</summary>
    public Group Group(ulong id) => id != 0 ? new(this, id) : throw new ArgumentOutOfRangeException(nameof(id));

    /// <summary>The agent of an <see cref="Agent.Id"/>, which is good again after the world's save is loaded.</summary>
    public Agent Agent(ulong id) => new(this, id);

    /// <summary>Wakes the one action that took the ticket. It returns false for a stale one.</summary>
    public bool Wake(Ticket ticket, Status answer = Status.Success) => IsGood(Native.graft_ticket_wake(Handle, &ticket, answer));

    /// <summary>Whether an action still waits on it.</summary>
    public bool IsWaiting(Ticket ticket) => IsGood(Native.graft_ticket_check(Handle, &ticket));

    /// <summary>Sets to none every key, item and event's field that holds one of these.</summary>
    public void ForgetEntities(ReadOnlySpan<EntityId> entities)
    {
        fixed (EntityId* first = &MemoryMarshal.GetReference(entities))
        {
            Check(Native.graft_world_forget_entities(Handle, first, (nuint)entities.Length));
        }
    }

    /// <summary>The clock, the globals and every agent.</summary>
    public byte[] Save()
    {
        Slice save;
        Check(Native.graft_world_save(Handle, &save));
        return Keeping(save.Of<byte>().ToArray());
    }

    /// <summary>It is the same on every platform, and in every language, for the same state.</summary>
    public ulong StateHash()
    {
        ulong hash;
        Check(Native.graft_world_state_hash(Handle, &hash));
        return hash;
    }

    /// <summary>The text of graft.nodes.json, which tells the <c>graft</c> program about the game's types.</summary>
    public string ToNodesJson()
    {
        byte* text;
        Check(Native.graft_world_nodes_json(Handle, &text));
        return Keeping(Utf8.Read(text));
    }

    /// <summary>Serves a page that shows what the agents are doing, and why. A world has at most one.</summary>
    public Debugger StartDebugger(DebuggerOptions? options = null) => new(this, options ?? new DebuggerOptions());

    internal abstract Status RunHook(Hook hook, NativeCall* call);
    internal abstract void TellOfRemoval(ulong agent);

    /// <summary>Also keeps the world from its finalizer during the call.</summary>
    internal void Check(ErrorCode code, NativeReport** report = null, Exception? cause = null)
    {
        if (code != ErrorCode.None)
        {
            throw Refusal(code, report != null ? *report : null, cause);
        }
        GC.KeepAlive(this);
    }

    /// <summary>Keeps the world from its finalizer until what it gave out has been copied.</summary>
    internal T Keeping<T>(T copy)
    {
        GC.KeepAlive(this);
        return copy;
    }

    /// <summary>An event that found no room, or nobody to go to, is logged but not thrown.</summary>
    internal bool WasDelivered(ErrorCode code)
    {
        Check(code is ErrorCode.TooManyEvents or ErrorCode.StaleAgent ? ErrorCode.None : code);
        return code == ErrorCode.None;
    }

    internal Agent[] AgentsOf(ulong group)
    {
        Slice ids;
        Check(Native.graft_world_agents(Handle, group, &ids.Data, &ids.Size));
        return [.. ids.Of<ulong>().ToArray().Select(Agent)];
    }

    internal void Log(LogLevel level, string line)
    {
        try
        {
            if (options.OnLog != null)
            {
                options.OnLog(level, line);
                return;
            }
        }
        catch (Exception exception)
        {
            line += $" (OnLog threw: {Callbacks.Describe(exception)})";
        }
        Console.Error.WriteLine($"[graft] [{level.ToString().ToLowerInvariant()}] {line}");
    }

    internal void LoggingFaults(Action callback)
    {
        try
        {
            callback();
        }
        catch (Exception exception)
        {
            LogFault(exception);
        }
    }

    internal void LogFault(Exception exception) => Log(LogLevel.Error, "a callback threw: " + Callbacks.Describe(exception));

    internal void TellOfReload(ReloadReport report) => LoggingFaults(() => options.OnReload?.Invoke(report));

    internal void RunNextDeferred() => LoggingFaults(Deferred.Dequeue());

    internal byte* NameOf(ulong agent, ref Scratch reply)
    {
        reply.Dispose();
        try
        {
            return reply.Text(AgentName!(Agent(agent)));
        }
        catch (Exception exception)
        {
            LogFault(exception);
            return null;
        }
    }

    private protected void Create(IntPtr registry)
    {
        var anchor = (Anchor*)Marshal.AllocHGlobal(sizeof(Anchor));
        *anchor = new Anchor { World = GCHandle.Alloc(this, GCHandleType.Weak) };
        var given = new NativeWorldOptions
        {
            Size = (nuint)sizeof(NativeWorldOptions),
            User = (IntPtr)anchor,
            OnLog = Callbacks.Log,
            OnReload = options.OnReload != null ? Callbacks.Reload : default,
            OnRemoved = Callbacks.Removed,
            ReadFile = Files != null ? Callbacks.ReadFile : default,
            Release = Callbacks.Release,
            PollMilliseconds = (int)Math.Clamp(options.PollInterval.TotalMilliseconds, 1, int.MaxValue),
            HotReload = Native.Flag(options.HotReload && Files == null),
        };
        IntPtr handle;
        ErrorCode code = Native.graft_world_create(registry, &given, &handle);
        if (code != ErrorCode.None)
        {
            Callbacks.OnRelease(given.User);
        }
        Check(code);
        Handle = handle;
    }

    private Exception Refusal(ErrorCode code, NativeReport* report, Exception? cause) => code == ErrorCode.StaleHandle
        ? new ObjectDisposedException(nameof(World))
        : Keeping(new GraftException(code, Native.LastError.TrimEnd(), Diagnostic.ListOf(report), cause));

    private bool IsGood(ErrorCode code)
    {
        Check(code == ErrorCode.StaleTicket ? ErrorCode.None : code);
        return code == ErrorCode.None;
    }
}
