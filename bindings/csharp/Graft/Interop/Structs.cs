// The structs of graft.h, field for field. A bool is a byte, so that nothing needs marshalling.
using System;
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The library fills many of these fields.

namespace Graft.Interop;

internal enum Kind { Nothing, Bool, Int, Float, String, Vec3, Entity, Object, List, Json, Any }

internal enum FieldKind { Bool, Signed, Unsigned, Real, Vec3, Entity, Text, Child, Nested }

internal enum ParamForm { Value, Literal, Output }

internal enum NodeKind { Action, Condition, Service, Decorator, Composite }

/// <summary>Bytes or items, and how many.</summary>
internal unsafe struct Slice(void* data, int size)
{
    public void* Data = data;
    public nuint Size = (nuint)size;

    // Mono 6.8 cannot index or pin a ReadOnlySpan for code that a newer compiler built, so none is used for that.
    public readonly Span<T> Of<T>() where T : unmanaged => new(Data, checked((int)Size));
}

[StructLayout(LayoutKind.Explicit)]
internal struct Payload
{
    /// <summary>A bool in its low byte, an int, a float or an entity.</summary>
    [FieldOffset(0)] public long Bits;
    [FieldOffset(0)] public Vec3 Vec3;
    [FieldOffset(0)] public Slice Slice;
}

internal unsafe struct NativeValue
{
    public Kind Kind;
    public byte* Type;
    public Payload As;
}

internal unsafe struct NativeField
{
    public byte* Name;
    public nuint Offset, Bytes;
    public FieldKind Kind;
    public nuint Count;
    public NativeLayout* Layout;
}

internal unsafe struct NativeLayout
{
    public nuint Size, Bytes;
    public void* Initial;
    public Slice Fields, Choices;
    public byte IsTransient;
}

internal unsafe struct NativeCall
{
    public IntPtr Context, World, User, WorldUser;
    public void* State, Memory;
    public ulong Agent, Entity;
    public double Now, Dt;
    public int HaltReason, Status;
    public byte IsStarting, LiteralBits;
    public fixed long Literals[8];
}

internal unsafe struct NativeParam
{
    public nuint Size;
    public byte* Name, Type, Description;
    public ParamForm Form;
    public byte IsOptional, HasMin, HasMax;
    public double Min, Max;
    public NativeValue Default;
}

internal unsafe struct NativeNodeType
{
    public nuint Size;
    public byte* Name, Description;
    public Slice Params;
    public byte* Traits;
    public NativeLayout* State, Memory;
    public IntPtr Tick, Start, Halt, End, Refuses, User, Release;
    public NodeKind Kind;
    public byte IsInstant, CanSleep, AcceptsAnyParams;
}

internal unsafe struct NativeDiagnostic
{
    public byte* Message, Name, File;
    public int Line, Column;
    public LogLevel Level;
}

internal unsafe struct NativeNode
{
    public ulong Agent;
    public byte* Type, Id, File;
    public int Line, Column, AgentCount;
}

internal unsafe struct NativeReport
{
    public ReloadOutcome Outcome;
    public byte* Summary, Text;
    public Slice Diagnostics, AppliedFiles, RefusedFiles, Kept, Stopped, Reassigned;
}

internal struct NativeWorldOptions
{
    public nuint Size;
    public IntPtr User, OnLog, OnReload, OnRemoved, ReadFile, Release;
    public int PollMilliseconds;
    public byte HotReload;
}

internal unsafe struct NativeRequiredKey
{
    public byte* Name, Type;
}

internal struct NativeLoadOptions
{
    public nuint Size;
    public Slice Text, RequiredKeys;
}

internal struct NativeSpawnOptions
{
    public nuint Size;
    public ulong Group, Seed;
    public byte HasSeed;
}

internal struct NativeAgentInfo
{
    public nuint Size;
    public ulong Entity, Group;
    public double TimeScale;
    public uint Tree;
    public int Status;
    public byte IsPaused;
}

internal unsafe struct NativeEventField
{
    public byte* Name;
    public NativeValue Value;
}

internal unsafe struct NativeEvent
{
    public byte* Name;
    public Slice Fields;
}

internal struct NativeChildInfo
{
    public nuint Size;
    public int Status;
    public byte IsRetested, IsCommitted;
}

internal struct NativeLoadSaveOptions
{
    public nuint Size;
    public IntPtr User, RemapEntity, AcceptEntity, RemapTree;
    public byte HasSavedRequests;
}

internal unsafe struct NativeDebuggerOptions
{
    public nuint Size;
    public IntPtr AgentName;
    public byte* Secret, EditableFolder;
    public nuint History;
    public ushort Port;
}
