using System;
using System.Runtime.InteropServices;

namespace Graft.Interop;

/// <summary>The functions of graft.h.</summary>
internal static unsafe class Native
{
    private const string Library = "graft_c";
    public const CallingConvention Cdecl = CallingConvention.Cdecl;

    public static void Check(ErrorCode code)
    {
        if (code != ErrorCode.None)
        {
            throw Refusal(code);
        }
    }

    public static string LastError => Utf8.Read(graft_last_error());

    private static GraftException Refusal(ErrorCode code) => new(code, LastError);

    public static byte Flag(bool flag) => flag ? (byte)1 : (byte)0;

    public static Status? OptionalStatus(int status) => status < 0 ? null : (Status)status;

    [DllImport(Library, CallingConvention = Cdecl)]
    private static extern byte* graft_last_error();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_registry_create(IntPtr* registry);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_registry_destroy(IntPtr registry);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_registry_add_value_type(IntPtr registry, byte* name, NativeLayout* layout);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_registry_add_node(IntPtr registry, NativeNodeType* type);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_create(IntPtr registry, NativeWorldOptions* options, IntPtr* world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_destroy(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_nodes_json(IntPtr world, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_memory(IntPtr world, nuint* bytes);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_load(
        IntPtr world, byte* path, NativeLoadOptions* options, uint* tree, NativeReport** report);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_reload(IntPtr world, NativeReport** report);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_unload(IntPtr world, uint tree);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_tick(IntPtr world, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_now(IntPtr world, double* seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_spawn(
        IntPtr world, uint tree, ulong entity, NativeSpawnOptions* options, ulong* agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_agents(IntPtr world, ulong group, void** agents, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_discard_agents(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_forget_entities(IntPtr world, EntityId* entities, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_describe(IntPtr world, ulong agent, NativeAgentInfo* info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_running(IntPtr world, ulong agent, void** actions, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_states(IntPtr world, ulong agent, void** names, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_remove(IntPtr world, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_reset(IntPtr world, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set_tree(IntPtr world, ulong agent, uint tree);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set_group(IntPtr world, ulong agent, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set_paused(IntPtr world, ulong agent, byte isPaused);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set_time_scale(IntPtr world, ulong agent, double scale);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set_tick_interval(IntPtr world, ulong agent, uint ticks);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_group_reset(IntPtr world, ulong group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_wake(IntPtr world, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_ticket_wake(IntPtr world, Ticket* ticket, Status answer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_ticket_check(IntPtr world, Ticket* ticket);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_get(
        IntPtr world, ulong agent, byte* key, Kind wanted, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_set(IntPtr world, ulong agent, byte* key, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_group_get(
        IntPtr world, ulong group, byte* key, Kind wanted, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_group_set(IntPtr world, ulong group, byte* key, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_send(IntPtr world, ulong agent, NativeEvent* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_group_send(IntPtr world, ulong group, NativeEvent* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_tree_send(IntPtr world, uint tree, NativeEvent* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_param_get(IntPtr context, nuint index, Kind wanted, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_param_set(IntPtr context, nuint index, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_get(
        IntPtr context, Scope scope, byte* key, Kind wanted, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_set(IntPtr context, Scope scope, byte* key, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_event_count(IntPtr context, byte* @event, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_event_get(
        IntPtr context, byte* @event, nuint rank, byte* field, Kind wanted, NativeValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_event_take(IntPtr context, byte* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_send_to_entity(IntPtr context, ulong entity, NativeEvent* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_send_to_group(IntPtr context, NativeEvent* @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_random(IntPtr context, double* draw);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_log(IntPtr context, byte* message);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_explain(IntPtr context, byte* words);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_fault(IntPtr context, byte* message);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_defer(IntPtr context, IntPtr work, IntPtr user);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_wake_at(IntPtr context, double time);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_sleep(IntPtr context, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_ticket(IntPtr context, Ticket* ticket);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_context_waking(IntPtr context, WakeCause* cause, int* answer);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_count(IntPtr context, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_describe(IntPtr context, nuint index, NativeChildInfo* info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_tick(IntPtr context, nuint index, int* status);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_halt(IntPtr context, nuint index);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_interrupt(IntPtr context, nuint index, int* status);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_child_weights(IntPtr context, void** weights, nuint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_save(IntPtr world, Slice* save);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_agent_save(IntPtr world, ulong agent, Slice* save);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_load_save(
        IntPtr world, void* save, nuint size, NativeLoadSaveOptions* options, NativeReport** report);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_load_agent(
        IntPtr world, void* save, nuint size, ulong entity, NativeLoadSaveOptions* options, ulong* agent, NativeReport** report);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_snapshot_take(IntPtr world, uint* snapshot);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_snapshot_restore(IntPtr world, uint snapshot);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_snapshot_destroy(IntPtr world, uint snapshot);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_world_state_hash(IntPtr world, ulong* hash);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_start(IntPtr world, NativeDebuggerOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_stop(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_url(IntPtr world, ulong agent, byte** url);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_record(IntPtr world, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_recording(IntPtr world, ulong agent, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ErrorCode graft_debugger_serve(IntPtr world);
}
