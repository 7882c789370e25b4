using System;
using System.Collections.Concurrent;
using Graft.Interop;

namespace Graft;

/// <summary>Turns a T into a graft_value and back, without boxing.</summary>
internal sealed class Codec<T>(string typeName, Kind kind, Codec<T>.Reader read, Codec<T>.Writer write)
{
    public delegate T Reader(in NativeValue value);
    public delegate void Writer(T value, ref Payload payload, ref Scratch scratch);

    private static Codec<T>? known;

    public static Codec<T> Instance => known ??= Codecs.Find<T>();

    /// <summary>As tree files have it.</summary>
    public string TypeName => typeName;
    public Kind Kind => kind;
    /// <summary>For a type that fits the eight bytes of a literal in a graft_call.</summary>
    public Func<long, T>? ReadLiteral { get; set; }

    public T Read(in NativeValue value) => read(value);

    public NativeValue Write(T value, ref Scratch scratch)
    {
        var written = new NativeValue { Kind = kind };
        write(value, ref written.As, ref scratch);
        return written;
    }
}

internal static unsafe class Codecs
{
    private static readonly ConcurrentDictionary<Type, object> byType = new();

    static Codecs()
    {
        AddSmall("bool", Kind.Bool, bits => (byte)bits != 0, flag => Native.Flag(flag));
        AddSmall("int", Kind.Int, bits => bits, number => number);
        AddSmall("int", Kind.Int, bits => (int)Math.Clamp(bits, int.MinValue, int.MaxValue), number => number);
        AddSmall("float", Kind.Float, bits => BitConverter.Int64BitsToDouble(bits), number => BitConverter.DoubleToInt64Bits(number));
        AddSmall("float", Kind.Float, bits => (float)BitConverter.Int64BitsToDouble(bits), number => BitConverter.DoubleToInt64Bits(number));
        AddSmall("entity", Kind.Entity, bits => (EntityId)bits, id => (long)id);
        Add(new Codec<Vec3>(
            "vec3",
            Kind.Vec3,
            (in NativeValue value) => value.As.Vec3,
            (Vec3 value, ref Payload payload, ref Scratch _) => payload.Vec3 = value));
        AddText("string", Kind.String, text => text, text => text ?? "");
        AddText("tree", Kind.String, text => new TreePath(text), tree => tree.Path);
        AddText("JSON", Kind.Json, text => new Json(text), json => json.Text);
    }

    public static Codec<T> Find<T>() => byType.TryGetValue(typeof(T), out object? codec)
        ? (Codec<T>)codec
        : throw new NotSupportedException($"Graft cannot hold a {typeof(T)}. Register it with ValueType() first.");

    public static void AddObject<T>(string name) where T : unmanaged => Add(new Codec<T>(
        name,
        Kind.Object,
        (in NativeValue value) => value.As.Slice.Size == (nuint)sizeof(T) && IsNamed(value, name)
            ? *(T*)value.As.Slice.Data
            : throw new GraftException(ErrorCode.WrongType, $"it holds a {Utf8.Read(value.Type)}, not a {name}"),
        (T value, ref Payload payload, ref Scratch scratch) => payload.Slice = new Slice(scratch.Copy(value), sizeof(T))));

    public static void AddAlias<T, TStored>(Func<T, TStored> store, Func<TStored, T> restore)
    {
        Codec<TStored> stored = Find<TStored>();
        Add(new Codec<T>(
            stored.TypeName,
            stored.Kind,
            (in NativeValue value) => restore(stored.Read(value)),
            (T value, ref Payload payload, ref Scratch scratch) => payload = stored.Write(store(value), ref scratch).As)
        { ReadLiteral = bits => restore(stored.ReadLiteral!(bits)) });
    }

    /// <summary>An object is checked against its key by this name, and an event's field gets its type from it.</summary>
    public static NativeValue Encode<T>(T value, ref Scratch scratch)
    {
        Codec<T> codec = Codec<T>.Instance;
        NativeValue written = codec.Write(value, ref scratch);
        if (codec.Kind is Kind.Object or Kind.List or Kind.String)
        {
            written.Type = scratch.Text(codec.TypeName);
        }
        return written;
    }

    private static bool IsNamed(in NativeValue value, string name)
    {
        int size = 0;
        while (value.Type[size] != 0)
        {
            ++size;
        }
        return Utf8.Intern(new Span<byte>(value.Type, size)) == name;
    }

    private static void AddSmall<T>(string name, Kind kind, Func<long, T> read, Func<T, long> write) =>
        Add(new Codec<T>(
            name,
            kind,
            (in NativeValue value) => read(value.As.Bits),
            (T value, ref Payload payload, ref Scratch _) => payload.Bits = write(value))
        { ReadLiteral = read });

    private static void AddText<T>(string name, Kind kind, Func<string, T> read, Func<T, string> write) =>
        Add(new Codec<T>(
            name,
            kind,
            (in NativeValue value) => read(Utf8.Intern(value.As.Slice.Of<byte>())),
            (T value, ref Payload payload, ref Scratch scratch) => payload.Slice = scratch.Bytes(write(value))));

    private static void Add<T>(Codec<T> codec)
    {
        var first = (Codec<T>)byType.GetOrAdd(typeof(T), codec);
        if (first.TypeName != codec.TypeName)
        {
            throw new ArgumentException($"{typeof(T)} is already registered as \"{first.TypeName}\".");
        }
        byType.TryAdd(typeof(T[]), ListOf(codec));
    }

    private static Codec<T[]> ListOf<T>(Codec<T> item) => new(
        item.TypeName + "[]",
        Kind.List,
        (in NativeValue value) =>
        {
            if (!IsNamed(value, item.TypeName + "[]"))
            {
                throw new GraftException(ErrorCode.WrongType, $"it holds a {Utf8.Read(value.Type)}, not a {item.TypeName}[]");
            }
            Span<NativeValue> items = value.As.Slice.Of<NativeValue>();
            var list = new T[items.Length];
            for (int index = 0; index < list.Length; ++index)
            {
                list[index] = item.Read(items[index]);
            }
            return list;
        },
        (T[] list, ref Payload payload, ref Scratch scratch) =>
        {
            NativeValue* items = scratch.Array<NativeValue>(list.Length);
            for (int index = 0; index < list.Length; ++index)
            {
                items[index] = Encode(list[index], ref scratch);
            }
            payload.Slice = new Slice(items, list.Length);
        });
}
