// The values that keys can hold, beside bool, int, long, float, double, string and arrays.
using System;

namespace Graft;

/// <summary>The <c>vec3</c> of tree files.</summary>
public readonly struct Vec3(double x, double y, double z) : IEquatable<Vec3>
{
    public double X { get; } = x;
    public double Y { get; } = y;
    public double Z { get; } = z;

    public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(X, Y, Z);
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);
    public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);
}

/// <summary>The <c>entity</c> of tree files: any 64-bit id of the game's, as in <c>(EntityId)42</c>.</summary>
public enum EntityId : ulong { None }

/// <summary>The <c>tree</c> of tree files: a path as <see cref="World.Load"/> takes it, or empty for none.</summary>
public readonly struct TreePath(string path)
{
    public string Path => path ?? "";
    public override string ToString() => Path;
}

/// <summary>A value of any type, as tree files write it. A <c>Key&lt;Json&gt;</c> suits consoles and tools.</summary>
public readonly struct Json(string text)
{
    public string Text => text ?? "null";
    public override string ToString() => Text;
}

/// <summary>A child's index, for a state or a memory. A reload keeps it true, or makes it <c>None</c>.</summary>
public enum ChildIndex { None = -1, First }
