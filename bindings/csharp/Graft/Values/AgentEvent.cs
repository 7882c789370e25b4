using System.Collections.Generic;
using Graft.Interop;

namespace Graft;

/// <summary>An event's name, and any data to send with it. Keep one and fill it again, and sending makes no garbage.</summary>
public sealed unsafe class AgentEvent(string name)
{
    private readonly List<Field> fields = [];

    public string Name => name;

    internal byte[] Utf8Name { get; } = Utf8.Name(name);

    public static implicit operator AgentEvent(string name) => new(name);

    /// <summary>Sets one field of the data, and returns this event.</summary>
    public AgentEvent With<T>(Key<T> field, T value)
    {
        int index = 0;
        while (index < fields.Count && fields[index].Key.Name != field.Name)
        {
            ++index;
        }
        if (index == fields.Count)
        {
            fields.Add(new Field<T>(field));
        }
        var typed = fields[index] as Field<T> ?? new Field<T>(field);
        typed.Value = value;
        fields[index] = typed;
        return this;
    }

    public override string ToString() => Name;

    internal NativeEvent* Encode(ref Scratch scratch)
    {
        NativeEventField* encoded = scratch.Array<NativeEventField>(fields.Count);
        for (int index = 0; index < fields.Count; ++index)
        {
            encoded[index].Name = (byte*)scratch.Bytes(fields[index].Key.Utf8Name).Data;
            encoded[index].Value = fields[index].Encode(ref scratch);
        }
        var whole = new NativeEvent { Name = (byte*)scratch.Bytes(Utf8Name).Data, Fields = new Slice(encoded, fields.Count) };
        return scratch.Copy(whole);
    }

    private abstract class Field(Key key)
    {
        public Key Key => key;
        public abstract NativeValue Encode(ref Scratch scratch);
    }

    private sealed class Field<T>(Key key) : Field(key)
    {
        public T Value = default!;
        public override NativeValue Encode(ref Scratch scratch) => Codecs.Encode(Value, ref scratch);
    }
}
