using System;

namespace Graft;

public enum LogLevel { Info, Warning, Error }

/// <summary>What any of these callbacks throws is logged.</summary>
public sealed class WorldOptions
{
    /// <summary>The loaded files are polled. Edits apply at the start of the next tick.</summary>
    public bool HotReload { get; set; }
    public TimeSpan PollInterval { get; set; } = TimeSpan.FromMilliseconds(200);
    /// <summary>Without it, the log goes to standard error. It cannot call the world.</summary>
    public Action<LogLevel, string>? OnLog { get; set; }
    /// <summary>It runs after each reload that was applied or refused.</summary>
    public Action<ReloadReport>? OnReload { get; set; }
    /// <summary>
    /// It stands in for the disk, and returns null for a file that is not there. It cannot call the world. With hot
    /// reload, a tick calls it for each file once in each interval.
    /// </summary>
    public Func<string, byte[]?>? ReadFile { get; set; }

    internal WorldOptions Copy() => (WorldOptions)MemberwiseClone();
}

/// <summary>If one of these callbacks throws, the save is refused.</summary>
public sealed class LoadSaveOptions
{
    /// <summary>It gives the path to load for a saved tree's, as when a patch renames a file.</summary>
    public Func<string, string>? RemapTree { get; set; }
    /// <summary>The game has saved its tickets, and will answer them, so their actions sleep on.</summary>
    public bool HasSavedRequests { get; set; }
}

public sealed class DebuggerOptions
{
    /// <summary>On 127.0.0.1. With 0, a free one is picked.</summary>
    public ushort Port { get; set; }
    /// <summary>Part of the address. Without one, each start makes a new one.</summary>
    public string? Secret { get; set; }
    /// <summary>With it, the page has an editor for the trees under this folder.</summary>
    public string? EditableFolder { get; set; }
    /// <summary>How many ticks are kept for each agent that is recorded.</summary>
    public uint History { get; set; } = 1800;
    /// <summary>What the list of agents shows.</summary>
    public Func<Agent, string>? AgentName { get; set; }
}
