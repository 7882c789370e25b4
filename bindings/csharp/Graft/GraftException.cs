using System;
using System.Collections.Generic;

namespace Graft;

/// <summary>Why a call was refused. Later releases may add values.</summary>
public enum ErrorCode
{
    None,
    StaleAgent,
    UnknownTree,
    UnknownKey,
    WrongType,
    BadValue,
    TooManyEvents,
    StaleSnapshot,
    /// <summary>The call cannot be made from this callback, or another thread is using the world.</summary>
    Busy,
    /// <summary>A callback of the game's threw.</summary>
    Fault,
    BadSave,
    NewerSave,
    BrokenTree,
    FileFailed,
    StaleTicket,
    NotSerializable,
    TreeInUse,
    OutOfMemory,
    Unsupported,
    StaleHandle = 100,
    NoEvent,
    PortTaken,
}

/// <summary>A call was refused, and has changed nothing.</summary>
public sealed class GraftException : Exception
{
    internal GraftException(ErrorCode code, string message, IReadOnlyList<Diagnostic>? diagnostics = null, Exception? cause = null)
        : base(message, cause)
    {
        Code = code;
        Diagnostics = diagnostics ?? [];
    }

    public ErrorCode Code { get; }

    /// <summary>The problems of a tree that did not load.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; }
}
