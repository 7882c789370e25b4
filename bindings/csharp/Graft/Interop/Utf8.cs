using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Graft.Interop;

internal static unsafe class Utf8
{
    /// <summary>It throws for half of a surrogate pair.</summary>
    public static readonly UTF8Encoding Strict = new(false, true);

    private const int LongestShared = 256;
    private static readonly Shared?[] recent = new Shared?[1024];

    public static string Read(void* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    /// <summary>The bytes of a name, with a NUL after them.</summary>
    public static byte[] Name(string name) => Strict.GetBytes(WithoutNul(name) + '\0');

    public static string WithoutNul(string text) =>
        text.Contains('\0') ? throw new ArgumentException("A name or a path cannot hold a NUL.") : text;

    /// <summary>A text that was read lately is given again, so that ticks make no garbage.</summary>
    public static string Intern(Span<byte> bytes)
    {
        if (bytes.Length > LongestShared)
        {
            return Encoding.UTF8.GetString(bytes);
        }
        uint hash = 0;
        foreach (byte each in bytes)
        {
            hash = (hash * 31) + each;
        }
        // Each text has two places, so two that collide do not keep pushing each other out.
        uint first = hash % (uint)recent.Length;
        Shared? newer = recent[first], older = recent[first ^ 1];
        if (newer != null && bytes.SequenceEqual(newer.Bytes))
        {
            return newer.Text;
        }
        if (older != null && bytes.SequenceEqual(older.Bytes))
        {
            return older.Text;
        }
        recent[first ^ 1] = newer ?? older;
        return (recent[first] = new Shared(bytes.ToArray())).Text;
    }

    private sealed class Shared(byte[] bytes)
    {
        public readonly byte[] Bytes = bytes;
        public readonly string Text = Encoding.UTF8.GetString(bytes);
    }
}
