using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Graft.Interop;

namespace Graft;

/// <summary>
/// The files of <see cref="WorldOptions.ReadFile"/>. They are polled here, on the game's thread: Mono cannot collect
/// a world, or end, while a native thread that has called it lives on.
/// </summary>
internal sealed unsafe class GameFiles(Func<string, byte[]?> readFile, TimeSpan? pollInterval)
{
    private readonly Dictionary<string, byte[]?> lastRead = [];
    private readonly Stopwatch sincePoll = Stopwatch.StartNew();

    /// <summary>It gives the file's bytes, or else the reason why it cannot.</summary>
    public bool Read(string path, ref Scratch reply, Slice* contents)
    {
        reply.Dispose();
        byte[]? bytes = TryRead(path, out string reason);
        *contents = bytes != null ? reply.Bytes(bytes) : reply.Bytes(reason);
        if (pollInterval != null)
        {
            lastRead[path] = (byte[]?)bytes?.Clone();
        }
        return bytes != null;
    }

    /// <summary>It looks only once in each interval.</summary>
    public bool HaveChanged()
    {
        if (pollInterval == null || sincePoll.Elapsed < pollInterval)
        {
            return false;
        }
        sincePoll.Restart();
        string[] changed = [.. lastRead.Where(file => !AreSame(file.Value, TryRead(file.Key, out _))).Select(file => file.Key)];
        // A reload reads again those that are still in use.
        Array.ForEach(changed, path => lastRead.Remove(path));
        return changed.Length > 0;
    }

    private static bool AreSame(byte[]? left, byte[]? right) =>
        left == null || right == null ? left == right : left.AsSpan().SequenceEqual(right);

    private byte[]? TryRead(string path, out string reason)
    {
        reason = "";
        try
        {
            return readFile(path);
        }
        catch (Exception exception)
        {
            reason = Callbacks.Describe(exception);
            return null;
        }
    }
}
