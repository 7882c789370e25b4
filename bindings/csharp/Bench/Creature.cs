using System.Runtime.CompilerServices;

namespace Graft.Bench;

/// <summary>The agent and the leaves of the guard and deep workloads, as tools/bench has them in C++.</summary>
internal sealed class Creature(int index)
{
    private const MethodImplOptions Call = MethodImplOptions.NoInlining;

    private uint rng = unchecked((uint)(index + 1) * 2654435761), acc, halts, flags, timer, ammo = 6;

    /// <summary>For the code by hand: the tag of the Work that is running, or 0.</summary>
    public int Running { get; set; }

    public void Sense()
    {
        if (Draw() % 64 == 0)
        {
            uint bits = Draw();
            flags = bits & (bits >> 5) & 31;
        }
    }

    public ulong AddTo(ulong hash)
    {
        foreach (uint field in new[] { rng, acc, halts, flags, timer, ammo })
        {
            hash = (hash ^ field) * 0x100000001b3;
        }
        return hash;
    }

    [MethodImpl(Call)] public bool Flag(int bit) => ((flags >> bit) & 1) != 0;
    [MethodImpl(Call)] public bool HasAmmo() => ammo > 0;
    [MethodImpl(Call)] public void Step(int tag) => acc = (acc * 31) + (uint)tag;
    [MethodImpl(Call)] public void Fire() => --ammo;
    [MethodImpl(Call)] public void Refill() => ammo = 6;
    [MethodImpl(Call)] public void HaltWork(int tag) => halts += (uint)tag;

    /// <summary>It returns whether it is still running.</summary>
    [MethodImpl(Call)]
    public bool Work(int tag, int length, bool isStarting)
    {
        if (isStarting)
        {
            timer = (uint)length + (Draw() % (uint)length);
        }
        acc = (acc * 31) + (uint)tag;
        return --timer != 0;
    }

    private uint Draw() => (rng = (rng * 1664525) + 1013904223) >> 16;
}
