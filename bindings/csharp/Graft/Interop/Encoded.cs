// Arguments in native memory, for a `using`. If encoding one throws, nothing leaks.
using System;

namespace Graft.Interop;

internal struct Encoded : IDisposable
{
    public NativeValue Value;
    private Scratch scratch;

    public static Encoded Of<T>(T value)
    {
        var encoded = default(Encoded);
        try
        {
            encoded.Value = Codecs.Encode(value, ref encoded.scratch);
            return encoded;
        }
        catch
        {
            encoded.Dispose();
            throw;
        }
    }

    public void Dispose() => scratch.Dispose();
}

internal unsafe struct EncodedEvent : IDisposable
{
    public readonly NativeEvent* Event;
    private Scratch scratch;

    public EncodedEvent(AgentEvent @event)
    {
        try
        {
            Event = @event.Encode(ref scratch);
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public void Dispose() => scratch.Dispose();
}

internal unsafe struct EncodedText : IDisposable
{
    public readonly byte* Bytes;
    private Scratch scratch;

    public EncodedText(string? text) => Bytes = scratch.Text(text);

    public void Dispose() => scratch.Dispose();
}
