using System;
using System.Runtime.InteropServices;

namespace Graft.Interop;

/// <summary>Native memory for the arguments of one call. It makes no garbage, and must be disposed.</summary>
internal unsafe struct Scratch : IDisposable
{
    /// <summary>Each block begins with the address of the one before.</summary>
    private const int Header = 16;
    private IntPtr last;

    public T* Array<T>(int count) where T : unmanaged
    {
        IntPtr block = Marshal.AllocHGlobal(checked(Header + (count * sizeof(T))));
        *(IntPtr*)block = last;
        last = block;
        var items = (T*)((byte*)block + Header);
        new Span<T>(items, count).Clear();
        return items;
    }

    public T* Copy<T>(T value) where T : unmanaged
    {
        T* place = Array<T>(1);
        *place = value;
        return place;
    }

    /// <summary>A NUL follows the bytes.</summary>
    public Slice Bytes(string text)
    {
        int size = Utf8.Strict.GetByteCount(text);
        byte* bytes = Array<byte>(size + 1);
        Utf8.Strict.GetBytes(text, new Span<byte>(bytes, size));
        return new Slice(bytes, size);
    }

    public Slice Bytes(ReadOnlySpan<byte> bytes)
    {
        byte* copy = Array<byte>(bytes.Length);
        bytes.CopyTo(new Span<byte>(copy, bytes.Length));
        return new Slice(copy, bytes.Length);
    }

    public byte* Text(string? text) => text != null ? (byte*)Bytes(Utf8.WithoutNul(text)).Data : null;

    /// <summary>It can be used again afterwards.</summary>
    public void Dispose()
    {
        while (last != IntPtr.Zero)
        {
            IntPtr block = last;
            last = *(IntPtr*)block;
            Marshal.FreeHGlobal(block);
        }
    }
}
