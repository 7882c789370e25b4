// What decorators and composites steer. Graft halts whatever they leave running.
using System;
using Graft.Interop;

namespace Graft;

public readonly unsafe ref struct Child
{
    private readonly IntPtr context;

    internal Child(IntPtr context, int index)
    {
        this.context = context;
        Index = index;
    }

    public int Index { get; }

    /// <summary>What it last returned in this run of its parent. This follows it through reloads and saves.</summary>
    public Status? Status => Native.OptionalStatus(Info.Status);
    /// <summary>The parent has "abort": "self", and should tick this finished predicate again.</summary>
    public bool IsRetested => Info.IsRetested != 0;
    /// <summary>It is finishing a move, so the parent should not turn away from it.</summary>
    public bool IsCommitted => Info.IsCommitted != 0;

    /// <summary>Starts it, or resumes it if it is running.</summary>
    public Status Tick()
    {
        int status;
        Native.Check(Native.graft_child_tick(context, (nuint)Index, &status));
        return (Status)status;
    }

    public void Halt() => Native.Check(Native.graft_child_halt(context, (nuint)Index));

    /// <summary>Watches a child that was passed over. If a guard in it fires, it halts the others and ticks this one.</summary>
    public Status? Interrupt()
    {
        int status;
        Native.Check(Native.graft_child_interrupt(context, (nuint)Index, &status));
        return Native.OptionalStatus(status);
    }

    private NativeChildInfo Info
    {
        get
        {
            var info = new NativeChildInfo { Size = (nuint)sizeof(NativeChildInfo) };
            Native.Check(Native.graft_child_describe(context, (nuint)Index, &info));
            return info;
        }
    }
}

public readonly unsafe ref struct Children
{
    private readonly IntPtr context;

    internal Children(IntPtr context) => this.context = context;

    public int Count
    {
        get
        {
            nuint count;
            Native.Check(Native.graft_child_count(context, &count));
            return (int)count;
        }
    }

    public Child this[int index] => new(context, index);

    /// <summary>For a type with the trait takes_weights: it copies each child's weight.</summary>
    public void ReadWeights(Span<double> weights)
    {
        Slice read;
        Native.Check(Native.graft_child_weights(context, &read.Data, &read.Size));
        read.Of<double>().CopyTo(weights);
    }

    public Enumerator GetEnumerator() => new(context, Count);

    public ref struct Enumerator
    {
        private readonly IntPtr context;
        private readonly int count;
        private int index = -1;

        internal Enumerator(IntPtr context, int count)
        {
            this.context = context;
            this.count = count;
        }

        public readonly Child Current => new(context, index);

        public bool MoveNext() => ++index < count;
    }
}
