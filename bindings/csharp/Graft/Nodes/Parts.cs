// What a node type declares. Each part is only a name: its value is read through a Context.
using Graft.Interop;

namespace Graft;

/// <summary>A param, an output, a state or a memory. Several node types may share one.</summary>
public abstract class NodePart
{
    private protected NodePart() { }
}

public abstract unsafe class Port : NodePart
{
    private protected Port(string name) => Name = name;

    public string Name { get; }
    public string? Description { get; set; }
    /// <summary>Tree files may leave it out. It then reads as <c>default</c>, and writes go nowhere.</summary>
    public bool IsOptional { get; set; }

    internal abstract NativeParam Describe(ref Scratch scratch);

    private protected NativeParam Describe(string type, ParamForm form, ref Scratch scratch) => new()
    {
        Size = (nuint)sizeof(NativeParam),
        Name = scratch.Text(Name),
        Type = scratch.Text(type),
        Description = scratch.Text(Description),
        Form = form,
        IsOptional = Native.Flag(IsOptional),
    };
}

/// <summary>Tree files give it a literal, a key or an expression.</summary>
public sealed class Param<T> : Port
{
    private readonly bool hasDefault;
    private readonly T defaultValue = default!;

    public Param(string name) : base(name) { }

    public Param(string name, T defaultValue) : base(name)
    {
        hasDefault = true;
        this.defaultValue = defaultValue;
    }

    /// <summary>A literal outside the range is a load error, and a bound value is clamped.</summary>
    public double? Min { get; set; }
    public double? Max { get; set; }
    /// <summary>Tree files may not bind it to a key or an expression.</summary>
    public bool IsLiteral { get; set; }

    internal override NativeParam Describe(ref Scratch scratch)
    {
        NativeParam param = Describe(Codec<T>.Instance.TypeName, IsLiteral ? ParamForm.Literal : ParamForm.Value, ref scratch);
        (param.HasMin, param.Min) = (Native.Flag(Min.HasValue), Min ?? 0);
        (param.HasMax, param.Max) = (Native.Flag(Max.HasValue), Max ?? 0);
        param.Default = hasDefault ? Codecs.Encode(defaultValue, ref scratch) : default;
        return param;
    }
}

/// <summary>Tree files bind it to a key, for the node to write.</summary>
public sealed class Output<T>(string name) : Port(name)
{
    internal override NativeParam Describe(ref Scratch scratch) =>
        Describe(Codec<T>.Instance.TypeName, ParamForm.Output, ref scratch);
}

/// <summary>A struct that the library keeps for each agent. Saves hold its fields by name.</summary>
public abstract unsafe class Storage : NodePart
{
    private protected Storage() { }

    /// <summary>Saves leave it out: a running node then starts again, and a memory starts fresh.</summary>
    public bool IsTransient { get; set; }

    internal abstract bool IsMemory { get; }
    internal abstract NativeLayout* Describe(ref Scratch scratch);
}

/// <summary>It is made afresh at each start.</summary>
public sealed unsafe class State<T>(T initial = default) : Storage where T : unmanaged
{
    internal override bool IsMemory => false;
    internal override NativeLayout* Describe(ref Scratch scratch) => StructLayout<T>.Describe(initial, IsTransient, ref scratch);
}

/// <summary>It lasts until the agent is reset.</summary>
public sealed unsafe class NodeMemory<T>(T initial = default) : Storage where T : unmanaged
{
    internal override bool IsMemory => true;
    internal override NativeLayout* Describe(ref Scratch scratch) => StructLayout<T>.Describe(initial, IsTransient, ref scratch);
}
