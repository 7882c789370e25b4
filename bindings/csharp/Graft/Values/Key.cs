using Graft.Interop;

namespace Graft;

/// <summary>The name and type of a key, or of an event's field. Make it once: it is good in any world and tree.</summary>
public abstract class Key
{
    private protected Key(string name)
    {
        Name = name;
        Utf8Name = Utf8.Name(name);
    }

    public string Name { get; }

    internal byte[] Utf8Name { get; }
    internal abstract string TypeName { get; }

    public override string ToString() => Name;
}

/// <summary>An <c>int</c> saturates when it is read from a larger number. An array is a new copy each time.</summary>
public sealed class Key<T>(string name) : Key(name)
{
    internal override string TypeName => Codec<T>.Instance.TypeName;
}
