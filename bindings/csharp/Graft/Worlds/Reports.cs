using System;
using System.Collections.Generic;
using System.Linq;
using Graft.Interop;

namespace Graft;

/// <summary>One problem in a file.</summary>
public sealed unsafe class Diagnostic
{
    private Diagnostic(NativeDiagnostic native)
    {
        IsError = native.Level == LogLevel.Error;
        Message = Utf8.Read(native.Message);
        Name = Utf8.Read(native.Name);
        File = Utf8.Read(native.File);
        (Line, Column) = (native.Line, native.Column);
    }

    /// <summary>Otherwise it is a warning.</summary>
    public bool IsError { get; }
    public string Message { get; }
    /// <summary>For a warning, the name that a node's "silence" knows it by.</summary>
    public string Name { get; }
    public string File { get; }
    public int Line { get; }
    public int Column { get; }

    public override string ToString() => $"{File}:{Line}:{Column}: {(IsError ? "error" : "warning")}: {Message}";

    internal static Diagnostic[] ListOf(NativeReport* report) =>
        report == null ? [] : Array.ConvertAll(report->Diagnostics.Of<NativeDiagnostic>().ToArray(), each => new Diagnostic(each));
}

/// <summary>Which node of which file.</summary>
public sealed unsafe class NodeInfo
{
    private NodeInfo(NativeNode native)
    {
        Type = Utf8.Read(native.Type);
        Id = Utf8.Read(native.Id);
        File = Utf8.Read(native.File);
        (Line, Column, AgentCount, AgentId) = (native.Line, native.Column, native.AgentCount, native.Agent);
    }

    public string Type { get; }
    /// <summary>It is empty if the file gives none.</summary>
    public string Id { get; }
    public string File { get; }
    public int Line { get; }
    public int Column { get; }
    /// <summary>How many agents were running it.</summary>
    public int AgentCount { get; }
    /// <summary>For one that a save's load interrupted, its agent's.</summary>
    public ulong AgentId { get; }

    public override string ToString() => Type;

    internal static NodeInfo[] ListOf(Slice nodes) => Array.ConvertAll(nodes.Of<NativeNode>().ToArray(), each => new NodeInfo(each));
}

public enum ReloadOutcome
{
    Unchanged,
    Applied,
    /// <summary>A file has an error. The edits of unrelated trees still apply.</summary>
    Refused,
    /// <summary>A callback asked for it. <see cref="WorldOptions.OnReload"/> gets the report afterwards.</summary>
    Deferred,
}

public sealed unsafe class ReloadReport
{
    private readonly string summary;

    internal ReloadReport(NativeReport* native)
    {
        summary = Utf8.Read(native->Summary);
        Outcome = native->Outcome;
        Diagnostics = Diagnostic.ListOf(native);
        AppliedFiles = Texts(native->AppliedFiles);
        RefusedFiles = Texts(native->RefusedFiles);
        Kept = NodeInfo.ListOf(native->Kept);
        Halted = NodeInfo.ListOf(native->Stopped);
    }

    public ReloadOutcome Outcome { get; }
    public IReadOnlyList<Diagnostic> Diagnostics { get; }
    public IReadOnlyList<string> AppliedFiles { get; }
    public IReadOnlyList<string> RefusedFiles { get; }
    /// <summary>The actions that go on running.</summary>
    public IReadOnlyList<NodeInfo> Kept { get; }
    public IReadOnlyList<NodeInfo> Halted { get; }

    /// <summary>One line, such as "reloaded guard.tree.json; kept Patrol x3".</summary>
    public override string ToString() => summary;

    internal static string[] Texts(Slice texts) => Array.ConvertAll(texts.Of<IntPtr>().ToArray(), text => Utf8.Read((void*)text));
}

public sealed unsafe class LoadSaveReport
{
    internal LoadSaveReport(World world, NativeReport* native, ulong agent)
    {
        Agent = new Agent(world, agent);
        Diagnostics = Diagnostic.ListOf(native);
        Interrupted = NodeInfo.ListOf(native->Stopped);
        Reassigned = [.. native->Reassigned.Of<ulong>().ToArray().Select(id => new Agent(world, id))];
    }

    /// <summary>The one that LoadAgent() added.</summary>
    public Agent Agent { get; }
    /// <summary>Warnings about the saved values that were lost, and about the trees.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; }
    /// <summary>These were running when the save was made, and are not now. They were not halted.</summary>
    public IReadOnlyList<NodeInfo> Interrupted { get; }
    /// <summary>These named an agent before the load, and now name one with another entity.</summary>
    public IReadOnlyList<Agent> Reassigned { get; }
}
