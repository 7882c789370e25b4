using System;
using System.Runtime.InteropServices;
using Graft.Interop;

namespace Graft;

/// <summary>The callbacks of one load of a save. One that throws refuses it.</summary>
internal sealed unsafe class SaveLoading : IDisposable
{
    private readonly LoadSaveOptions options;
    private readonly Action<ulong>? findEntity;
    private GCHandle handle;
    private Scratch reply;

    public SaveLoading(LoadSaveOptions? options, Action<ulong>? findEntity)
    {
        this.options = options ?? new LoadSaveOptions();
        this.findEntity = findEntity;
        handle = GCHandle.Alloc(this);
    }

    public Exception? Fault { get; private set; }

    public NativeLoadSaveOptions Options => new()
    {
        Size = (nuint)sizeof(NativeLoadSaveOptions),
        User = GCHandle.ToIntPtr(handle),
        AcceptEntity = findEntity != null ? Callbacks.AcceptEntity : default,
        RemapTree = options.RemapTree != null ? Callbacks.RemapTree : default,
        HasSavedRequests = Native.Flag(options.HasSavedRequests),
    };

    public bool Accept(ulong entity) => Succeeds(() => findEntity!(entity));

    public void* RemapTree(string saved)
    {
        IntPtr path = default;
        Succeeds(() => path = (IntPtr)reply.Text(options.RemapTree!(saved)));
        return (void*)path;
    }

    public void Dispose()
    {
        reply.Dispose();
        handle.Free();
    }

    private bool Succeeds(Action callback)
    {
        try
        {
            callback();
            return true;
        }
        catch (Exception exception)
        {
            Fault = exception;
            return false;
        }
    }
}
