using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Graft.Interop;

namespace Graft;

/// <summary>Describes a struct or an enum to the library, which then copies, saves and hashes it by itself.</summary>
internal static unsafe class StructLayout<T> where T : unmanaged
{
    private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>Each has a sample whose first byte is not zero.</summary>
    private static readonly Dictionary<Type, (FieldKind Kind, int Bytes, object Sample)> leaves = new()
    {
        [typeof(bool)] = (FieldKind.Bool, 1, true),
        [typeof(sbyte)] = (FieldKind.Signed, 1, (sbyte)-1),
        [typeof(short)] = (FieldKind.Signed, 2, (short)-1),
        [typeof(int)] = (FieldKind.Signed, 4, -1),
        [typeof(long)] = (FieldKind.Signed, 8, -1L),
        [typeof(byte)] = (FieldKind.Unsigned, 1, byte.MaxValue),
        [typeof(char)] = (FieldKind.Unsigned, 2, char.MaxValue),
        [typeof(ushort)] = (FieldKind.Unsigned, 2, ushort.MaxValue),
        [typeof(uint)] = (FieldKind.Unsigned, 4, uint.MaxValue),
        [typeof(ulong)] = (FieldKind.Unsigned, 8, ulong.MaxValue),
        [typeof(float)] = (FieldKind.Real, 4, float.MaxValue),
        [typeof(double)] = (FieldKind.Real, 8, double.MaxValue),
        [typeof(Vec3)] = (FieldKind.Vec3, 24, new Vec3(double.MaxValue, 0, 0)),
        [typeof(EntityId)] = (FieldKind.Entity, 8, (EntityId)ulong.MaxValue),
        [typeof(ChildIndex)] = (FieldKind.Child, 4, ChildIndex.None),
    };

    public static NativeLayout* Describe(T initial, bool isTransient, ref Scratch scratch)
    {
        NativeLayout* layout;
        if (isTransient)
        {
            layout = NewLayout(sizeof(T), ref scratch);
            layout->IsTransient = 1;
        }
        else if (HasChoices(typeof(T)))
        {
            layout = DescribeEnum(typeof(T), ref scratch);
        }
        else if (IsLeaf(typeof(T)))
        {
            layout = NewLayout(sizeof(T), ref scratch);
            layout->Fields = new Slice(scratch.Copy(DescribeField("value", typeof(T), [], ref scratch)), 1);
        }
        else
        {
            layout = DescribeStruct(typeof(T), [], ref scratch);
        }
        layout->Initial = scratch.Copy(initial);
        return layout;
    }

    private static NativeLayout* NewLayout(int bytes, ref Scratch scratch) =>
        scratch.Copy(new NativeLayout { Size = (nuint)sizeof(NativeLayout), Bytes = (nuint)bytes });

    private static bool IsLeaf(Type type) => type.IsEnum || leaves.ContainsKey(type);

    /// <summary>Any other enum is kept as a number.</summary>
    private static bool HasChoices(Type type)
    {
        object[] values = type.IsEnum && !leaves.ContainsKey(type) ? [.. Enum.GetValues(type).Cast<object>()] : [];
        return values.Length > 0 && !type.IsDefined(typeof(FlagsAttribute)) &&
            values.Select((value, rank) => Convert.ToDecimal(value, CultureInfo.InvariantCulture) == rank).All(fits => fits);
    }

    private static (FieldKind Kind, int Bytes, object Sample) LeafOf(Type type)
    {
        if (leaves.TryGetValue(type, out var leaf))
        {
            return leaf;
        }
        leaf = leaves[Enum.GetUnderlyingType(type)];
        return (leaf.Kind, leaf.Bytes, Enum.ToObject(type, leaf.Sample));
    }

    private static NativeLayout* DescribeEnum(Type type, ref Scratch scratch)
    {
        string[] names = Enum.GetNames(type);
        IntPtr* choices = scratch.Array<IntPtr>(names.Length);
        for (int index = 0; index < names.Length; ++index)
        {
            choices[index] = (IntPtr)scratch.Text(NameInFiles(names[index]));
        }
        NativeLayout* layout = NewLayout(LeafOf(type).Bytes, ref scratch);
        layout->Choices = new Slice(choices, names.Length);
        return layout;
    }

    /// <summary>A nested struct spans the whole T, so every offset is from the start of that.</summary>
    private static NativeLayout* DescribeStruct(Type type, FieldInfo[] path, ref Scratch scratch)
    {
        FieldInfo[] members = [.. type.GetFields(Members).OrderBy(member => member.MetadataToken)];
        bool isFixedBuffer = type.IsDefined(typeof(System.Runtime.CompilerServices.UnsafeValueTypeAttribute));
        if (type.IsPrimitive || !type.IsValueType || isFixedBuffer || members.Length == 0)
        {
            throw new NotSupportedException($"Graft cannot save the {type} in {typeof(T)}.");
        }
        NativeField* fields = scratch.Array<NativeField>(members.Length);
        for (int index = 0; index < members.Length; ++index)
        {
            FieldInfo member = members[index];
            fields[index] = DescribeField(NameInFiles(member.Name), member.FieldType, [.. path, member], ref scratch);
        }
        NativeLayout* layout = NewLayout(sizeof(T), ref scratch);
        layout->Fields = new Slice(fields, members.Length);
        return layout;
    }

    private static NativeField DescribeField(string name, Type type, FieldInfo[] path, ref Scratch scratch)
    {
        var field = new NativeField { Name = scratch.Text(name), Kind = FieldKind.Nested, Bytes = (nuint)sizeof(T) };
        if (!IsLeaf(type))
        {
            field.Layout = DescribeStruct(type, path, ref scratch);
            return field;
        }
        var (kind, bytes, sample) = LeafOf(type);
        field.Offset = (nuint)OffsetOf(path, sample);
        field.Bytes = (nuint)bytes;
        field.Layout = HasChoices(type) ? DescribeEnum(type, ref scratch) : null;
        field.Kind = field.Layout != null ? FieldKind.Nested : kind;
        return field;
    }

    /// <summary>Marshal.OffsetOf() tells of the marshalled layout, which differs from the real one for a bool.</summary>
    private static int OffsetOf(FieldInfo[] path, object sample)
    {
        var marked = (T)WithSample(default(T), path, sample);
        return Array.FindIndex(new Span<byte>(&marked, sizeof(T)).ToArray(), each => each != 0);
    }

    private static object WithSample(object owner, Span<FieldInfo> path, object sample)
    {
        if (path.IsEmpty)
        {
            return sample;
        }
        path[0].SetValue(owner, WithSample(path[0].GetValue(owner)!, path[1..], sample));
        return owner;
    }

    /// <summary>ShotsLeft, and the hidden field of such a property, become shotsLeft.</summary>
    private static string NameInFiles(string name)
    {
        name = name.StartsWith('<') ? name[1..name.IndexOf('>')] : name;
        return char.ToLowerInvariant(name[0]) + name[1..];
    }
}
