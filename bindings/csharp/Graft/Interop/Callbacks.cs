using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Graft.Interop;

/// <summary>IL2CPP knows it by its name, and compiles an entry point for each method that has it.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type => type;
}

/// <summary>What a world's `user` points to, until the library releases it.</summary>
internal struct Anchor
{
    /// <summary>It is weak, so a world that has been collected hears nothing more.</summary>
    public GCHandle World;
    /// <summary>These hold what the last such callback returned.</summary>
    public Scratch File, AgentName;
}

internal enum Hook { Tick, Start, Halt, End, Refuses }

/// <summary>All that the library calls. Each is static, and lets no exception out.</summary>
internal static unsafe class Callbacks
{
    /// <summary>A delegate's entry point lasts only as long as it does.</summary>
    private static readonly List<Delegate> kept = [];

#if NET
    // Where a function can be entered without a delegate, that halves the cost of a tick's callback.
    public static readonly IntPtr Tick = (IntPtr)(delegate* unmanaged[Cdecl]<NativeCall*, int>)&OnTick;
#else
    public static readonly IntPtr Tick = Keep(new TickHook(OnTick));
#endif
    public static readonly IntPtr Start = Keep(new PlainHook(OnStart));
    public static readonly IntPtr Halt = Keep(new PlainHook(OnHalt));
    public static readonly IntPtr End = Keep(new PlainHook(OnEnd));
    public static readonly IntPtr Refuses = Keep(new TestHook(OnRefuses));
    public static readonly IntPtr Log = Keep(new LogCallback(OnLog));
    public static readonly IntPtr Reload = Keep(new ReloadCallback(OnReload));
    public static readonly IntPtr Removed = Keep(new RemovedCallback(OnRemoved));
    public static readonly IntPtr ReadFile = Keep(new ReadCallback(OnReadFile));
    public static readonly IntPtr Release = Keep(new UserCallback(OnRelease));
    public static readonly IntPtr Deferred = Keep(new UserCallback(OnDeferred));
    public static readonly IntPtr AgentName = Keep(new NameCallback(OnAgentName));
    public static readonly IntPtr AcceptEntity = Keep(new AcceptCallback(OnAcceptEntity));
    public static readonly IntPtr RemapTree = Keep(new PathCallback(OnRemapTree));

    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate int TickHook(NativeCall* call);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void PlainHook(NativeCall* call);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate byte TestHook(NativeCall* call);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void LogCallback(IntPtr user, int level, byte* line);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void ReloadCallback(IntPtr user, NativeReport* report);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void RemovedCallback(IntPtr user, ulong agent, ulong entity);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate byte ReadCallback(IntPtr user, byte* path, Slice* contents);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void UserCallback(IntPtr user);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void* NameCallback(IntPtr user, ulong agent);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate byte AcceptCallback(IntPtr user, ulong entity);
    [UnmanagedFunctionPointer(Native.Cdecl)] private delegate void* PathCallback(IntPtr user, byte* path);

    private static IntPtr Keep<T>(T callback) where T : Delegate
    {
        kept.Add(callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }

    private static World? WorldOf(IntPtr user) => (World?)((Anchor*)user)->World.Target;

    private static SaveLoading LoadingOf(IntPtr user) => (SaveLoading)GCHandle.FromIntPtr(user).Target!;

    /// <summary>Even an exception's own ToString() may throw.</summary>
    public static string Describe(Exception exception)
    {
        string text;
        try
        {
            text = exception.ToString();
        }
        catch (Exception)
        {
            text = exception.GetType().Name;
        }
        return Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text.Replace('\0', ' ')));
    }

    private static Status RunHook(Hook hook, NativeCall* call)
    {
        try
        {
            return WorldOf(call->WorldUser)?.RunHook(hook, call) ?? Status.Failure;
        }
        catch (Exception exception)
        {
            Fault(call, exception);
            return Status.Failure;
        }
    }

    private static void Fault(NativeCall* call, Exception exception)
    {
        fixed (byte* message = Utf8.Name(Describe(exception)))
        {
            Native.graft_context_fault(call->Context, message);
        }
    }

#if NET
    [UnmanagedCallersOnly(CallConvs = [typeof(System.Runtime.CompilerServices.CallConvCdecl)])]
#else
    [MonoPInvokeCallback(typeof(TickHook))]
#endif
    private static int OnTick(NativeCall* call) => (int)RunHook(Hook.Tick, call);

    [MonoPInvokeCallback(typeof(PlainHook))]
    private static void OnStart(NativeCall* call) => RunHook(Hook.Start, call);

    [MonoPInvokeCallback(typeof(PlainHook))]
    private static void OnHalt(NativeCall* call) => RunHook(Hook.Halt, call);

    [MonoPInvokeCallback(typeof(PlainHook))]
    private static void OnEnd(NativeCall* call) => RunHook(Hook.End, call);

    [MonoPInvokeCallback(typeof(TestHook))]
    private static byte OnRefuses(NativeCall* call) => Native.Flag(RunHook(Hook.Refuses, call) == Status.Success);

    [MonoPInvokeCallback(typeof(LogCallback))]
    private static void OnLog(IntPtr user, int level, byte* line) => WorldOf(user)?.Log((LogLevel)level, Utf8.Read(line));

    [MonoPInvokeCallback(typeof(ReloadCallback))]
    private static void OnReload(IntPtr user, NativeReport* report) => WorldOf(user)?.TellOfReload(new ReloadReport(report));

    [MonoPInvokeCallback(typeof(RemovedCallback))]
    private static void OnRemoved(IntPtr user, ulong agent, ulong entity) => WorldOf(user)?.TellOfRemoval(agent);

    [MonoPInvokeCallback(typeof(ReadCallback))]
    private static byte OnReadFile(IntPtr user, byte* path, Slice* contents) =>
        Native.Flag(WorldOf(user)?.Files?.Read(Utf8.Read(path), ref ((Anchor*)user)->File, contents) ?? false);

    [MonoPInvokeCallback(typeof(UserCallback))]
    public static void OnRelease(IntPtr user)
    {
        var anchor = (Anchor*)user;
        anchor->World.Free();
        anchor->File.Dispose();
        anchor->AgentName.Dispose();
        Marshal.FreeHGlobal(user);
    }

    [MonoPInvokeCallback(typeof(UserCallback))]
    private static void OnDeferred(IntPtr user) => WorldOf(user)?.RunNextDeferred();

    [MonoPInvokeCallback(typeof(NameCallback))]
    private static void* OnAgentName(IntPtr user, ulong agent) =>
        WorldOf(user) is { } world ? world.NameOf(agent, ref ((Anchor*)user)->AgentName) : null;

    [MonoPInvokeCallback(typeof(AcceptCallback))]
    private static byte OnAcceptEntity(IntPtr user, ulong entity) => Native.Flag(LoadingOf(user).Accept(entity));

    [MonoPInvokeCallback(typeof(PathCallback))]
    private static void* OnRemapTree(IntPtr user, byte* path) => LoadingOf(user).RemapTree(Utf8.Read(path));
}
