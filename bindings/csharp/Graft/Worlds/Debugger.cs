using System;
using Graft.Interop;

namespace Graft;

/// <summary>A world's page. Use it outside callbacks. It ends when it or its world is disposed.</summary>
public sealed unsafe class Debugger : IDisposable
{
    private readonly World world;
    private bool isDisposed;

    internal Debugger(World world, DebuggerOptions options)
    {
        this.world = world;
        using var secret = new EncodedText(options.Secret);
        using var folder = new EncodedText(options.EditableFolder);
        var given = new NativeDebuggerOptions
        {
            Size = (nuint)sizeof(NativeDebuggerOptions),
            AgentName = options.AgentName != null ? Callbacks.AgentName : default,
            Secret = secret.Bytes,
            EditableFolder = folder.Bytes,
            History = options.History,
            Port = options.Port,
        };
        world.Check(Native.graft_debugger_start(world.Handle, &given));
        world.AgentName = options.AgentName;
    }

    /// <summary>The page's address, which opens on the agent if there is one.</summary>
    public string Url(Agent agent = default)
    {
        byte* url;
        world.Check(Native.graft_debugger_url(world.Handle, agent.Id, &url));
        return world.Keeping(Utf8.Read(url));
    }

    /// <summary>Records the agent from now on, so that its past is there when a page first looks.</summary>
    public void Record(Agent agent) => world.Check(Native.graft_debugger_record(world.Handle, agent.Id));

    /// <summary>The text of a .recording.json file. It is empty if the agent is not being recorded.</summary>
    public string Recording(Agent agent)
    {
        byte* text;
        world.Check(Native.graft_debugger_recording(world.Handle, agent.Id, &text));
        return world.Keeping(Utf8.Read(text));
    }

    /// <summary>Does what pages have asked for. Each tick does this, so call it only while the game is not ticking.</summary>
    public void Serve() => world.Check(Native.graft_debugger_serve(world.Handle));

    public void Dispose()
    {
        ErrorCode code = isDisposed ? ErrorCode.None : Native.graft_debugger_stop(world.Handle);
        world.Check(code == ErrorCode.StaleHandle ? ErrorCode.None : code);
        isDisposed = true;
    }
}
