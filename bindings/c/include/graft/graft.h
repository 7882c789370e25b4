// Graft's C API, in C99. docs/c.md is the guide.
//
// - A function that returns graft_error changes nothing when it fails, and graft_last_error() says why.
// - A handle that is null, stale or of another kind gets an error. So does text that is not UTF-8.
// - A struct that begins with `size` may grow in later releases. Zero it, and set `size` to its sizeof.
//   A pointer to such options may be null. No other struct will change.
// - Graft copies what it is given. What it gives out lasts until the same function is next called for that
//   world, where all the functions that give a graft_value count as one, and so do those that give a
//   graft_report. What it gives out in a callback lasts at most until that returns.
// - A world is used by one thread at a time: a second one gets GRAFT_BUSY.
// - A callback must return. It may not throw, or leave by longjmp().
#ifndef GRAFT_GRAFT_H
#define GRAFT_GRAFT_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming, readability-enum-initial-value): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__EMSCRIPTEN__)
#define GRAFT_API __attribute__((used, visibility("default")))
#elif defined(_WIN32) && defined(GRAFT_BUILDING_C_API)
#define GRAFT_API __declspec(dllexport)
#elif defined(_WIN32)
#define GRAFT_API __declspec(dllimport)
#else
#define GRAFT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---------------------------------------------------------------------------------------------------------
// Errors

/// Later releases may add codes.
typedef int32_t graft_error;
enum {
    GRAFT_OK,
    GRAFT_STALE_AGENT,
    GRAFT_UNKNOWN_TREE,
    GRAFT_UNKNOWN_KEY,  ///< No key, param or field has that name or index.
    GRAFT_WRONG_TYPE,
    GRAFT_BAD_VALUE,        ///< An argument is null, out of its range, or not UTF-8.
    GRAFT_TOO_MANY_EVENTS,  ///< The agent already has 256 events pending.
    GRAFT_STALE_SNAPSHOT,   ///< It is unknown to this world, or from before a reload or a load.
    GRAFT_BUSY,             ///< The call cannot be made from this callback, or another thread has the world.
    GRAFT_FAULT,            ///< A callback of the game's has refused.
    GRAFT_BAD_SAVE,
    GRAFT_NEWER_SAVE,
    GRAFT_BROKEN_TREE,  ///< A tree, or an edit of one, has errors.
    GRAFT_FILE_FAILED,
    GRAFT_STALE_TICKET,
    GRAFT_NOT_SERIALIZABLE,
    GRAFT_TREE_IN_USE,
    GRAFT_OUT_OF_MEMORY,
    GRAFT_UNSUPPORTED,  ///< This build of Graft, or this release, lacks the feature.

    GRAFT_STALE_HANDLE = 100,  ///< The registry, the world or the context is null, or has ended.
    GRAFT_NO_EVENT,            ///< No such event is visible.
    GRAFT_PORT_TAKEN
};

/// Why this thread's last failed call failed, cut to 1,023 bytes. It is never null.
GRAFT_API const char* graft_last_error(void);
/// The library's release, such as "1.0.0".
GRAFT_API const char* graft_version(void);

// ---------------------------------------------------------------------------------------------------------
// Handles

typedef struct graft_registry graft_registry;
typedef struct graft_world graft_world;
/// Names one call of one hook, until that returns. While a child's hook runs, its parent's cannot be used.
typedef struct graft_context graft_context;

// For each of these, 0 is none.
typedef uint32_t graft_tree;
typedef uint32_t graft_snapshot;
/// It is good again after its world's save is loaded.
typedef uint64_t graft_agent;
/// Any number by which the game knows one of its things. It may be a pointer.
typedef uint64_t graft_entity;
/// Any number by which the game knows a group of agents.
typedef uint64_t graft_group;

/// No two agents of a world have the same slot, and slots are small, so they can index the game's arrays.
#define GRAFT_SLOT_OF(agent) ((uint32_t)(agent))

// ---------------------------------------------------------------------------------------------------------
// Values

typedef struct graft_vec3 {
    double x, y, z;
} graft_vec3;

typedef struct graft_bytes {
    const void* data;
    size_t size;
} graft_bytes;

typedef int32_t graft_kind;
enum {
    GRAFT_NOTHING,  ///< A param that is not given. A reader that asks for it gets only the name of the type.
    GRAFT_BOOL,
    GRAFT_INT,
    GRAFT_FLOAT,   ///< An `int` can be read as one, and written to one.
    GRAFT_STRING,  ///< A `string`, or the path of a `tree`.
    GRAFT_VEC3,
    GRAFT_ENTITY,
    GRAFT_OBJECT,  ///< A value of one of the game's types.
    GRAFT_LIST,
    GRAFT_JSON,  ///< A value of any type, as tree files write it.
    GRAFT_ANY    ///< A reader that asks for it gets whichever kind the value has.
};

/// For example: `(graft_value){GRAFT_INT, .as.integer = 4}`.
typedef struct graft_value {
    graft_kind kind;
    /// As tree files name it. Graft fills it in. The game needs to only for an event's object, tree or list.
    const char* type;
    union {
        bool boolean;
        int64_t integer;
        double real;
        graft_vec3 vec3;
        graft_entity entity;
        /// For a string and for JSON. Graft's own end in a NUL. In the game's, a size of 0 means up to the
        /// NUL.
        struct {
            const char* data;
            size_t size;
        } text;
        graft_bytes object;
        struct {
            const struct graft_value* items;
            size_t count;
        } list;
    } as;
} graft_value;

// ---------------------------------------------------------------------------------------------------------
// The game's own data: a value type, or what a node keeps for each agent. It is copied as plain bytes.

typedef int32_t graft_field_kind;
enum {
    GRAFT_FIELD_BOOL,      ///< One byte.
    GRAFT_FIELD_SIGNED,    ///< An integer of 1, 2, 4 or 8 bytes.
    GRAFT_FIELD_UNSIGNED,  ///< The same. A graft_agent is one.
    GRAFT_FIELD_REAL,      ///< A float or a double.
    GRAFT_FIELD_VEC3,
    GRAFT_FIELD_ENTITY,
    GRAFT_FIELD_TEXT,   ///< An array of char, which ends in a NUL.
    GRAFT_FIELD_CHILD,  ///< An int32_t index of a child. A reload keeps it true, or makes it -1.
    GRAFT_FIELD_NESTED  ///< It has a layout of its own.
};

typedef struct graft_field {
    const char* name;
    size_t offset;
    /// Those of the whole member, even if it is an array.
    size_t bytes;
    graft_field_kind kind;
    /// For an array of such fields, its length.
    size_t count;
    const struct graft_layout* layout;
} graft_field;

#define GRAFT_FIELD(type, member, field_kind) \
    {#member, offsetof(type, member), sizeof(((type*)0)->member), field_kind, 0, NULL}

/// It describes a struct by its fields, or an enum by its choices, for tree files, saves and hashes alike.
typedef struct graft_layout {
    size_t size;
    /// The sizeof of the game's type, at most 1 MiB.
    size_t bytes;
    /// What a new one holds; zeros if null.
    const void* initial;
    const graft_field* fields;
    size_t field_count;
    /// The names of the values 0, 1, 2 and so on.
    const char* const* choices;
    size_t choice_count;
    /// For a state or a memory that saves leave out, such as a coroutine's handle. It needs no fields.
    bool is_transient;
} graft_layout;

// ---------------------------------------------------------------------------------------------------------
// Node types

typedef int32_t graft_status;
enum { GRAFT_NO_STATUS = -1, GRAFT_FAILURE, GRAFT_SUCCESS, GRAFT_RUNNING };

/// Later releases may add reasons.
typedef int32_t graft_halt_reason;
enum {
    GRAFT_NOT_HALTED = -1,
    GRAFT_HALT_PREEMPTED,  ///< The tree went on with something else.
    GRAFT_HALT_RESET,
    GRAFT_HALT_RELOAD,
    GRAFT_HALT_REMOVED,
    GRAFT_HALT_FAULT,    ///< Its own `start` or `tick` called graft_context_fault().
    GRAFT_HALT_LOAD,     ///< It was saved while it waited for a wake, and now starts again.
    GRAFT_HALT_REPLACED  ///< The key from which a SubTree took its tree now holds another.
};

/// What a hook is told. Later releases may add fields.
typedef struct graft_call {
    graft_context* context;
    graft_world* world;
    /// Those of the node's type and of the world's options.
    void* user;
    void* world_user;
    /// Null if the type has none. `refuses` gets no state.
    void* state;
    void* memory;
    graft_agent agent;
    graft_entity entity;
    /// The agent's clock, and the seconds that this tick covers.
    double now;
    double dt;
    /// For `halt` and `end`.
    graft_halt_reason halt_reason;
    /// For `end`, unless the node was halted.
    graft_status status;
    bool is_starting;
    /// A short cut past graft_param_get(). Bit n is set if the file gives the param n a bool, int, float or
    /// entity as a literal, or leaves it at such a default. Then `literals[n]` has it.
    uint8_t literal_bits;
    union {
        bool boolean;
        int64_t integer;
        double real;
        graft_entity entity;
    } literals[8];
    /// It tells this node from the others of its type, until the next reload or load of a save.
    const void* node;
} graft_call;

typedef int32_t graft_param_form;
enum {
    GRAFT_PARAM_VALUE,    ///< A literal, a key or an expression.
    GRAFT_PARAM_LITERAL,  ///< A literal only.
    GRAFT_PARAM_OUTPUT    ///< A key, for the node to write.
};

typedef struct graft_param {
    size_t size;
    const char* name;
    /// Such as "float" or "vec3[]". One of the game's own must be registered first. A param of the
    /// type "any" takes every type; but one that follows such an output takes only that of its key.
    const char* type;
    const char* description;
    graft_param_form form;
    /// Tree files may leave it out, though it has no default.
    bool is_optional;
    bool has_min;
    bool has_max;
    /// A literal outside the range is a load error, and a bound value is clamped.
    double min;
    double max;
    graft_value default_value;
} graft_param;

typedef int32_t graft_node_kind;
enum { GRAFT_ACTION, GRAFT_CONDITION, GRAFT_SERVICE, GRAFT_DECORATOR, GRAFT_COMPOSITE };

typedef struct graft_node_type {
    size_t size;
    const char* name;
    const char* description;
    const graft_param* params;
    size_t param_count;
    /// A JSON object, as in graft.nodes.json. See docs/node-types.md.
    const char* traits;
    /// The state is made afresh at each start. The memory lasts until the agent is reset.
    const graft_layout* state;
    const graft_layout* memory;

    /// Only this hook is required. A service's status is ignored.
    graft_status (*tick)(const graft_call* call);
    /// It runs before the first tick of each run.
    void (*start)(const graft_call* call);
    /// It runs when a run is stopped before it finishes.
    void (*halt)(const graft_call* call);
    /// It runs last in each run, however that ends.
    void (*end)(const graft_call* call);
    /// Whether a decorator would now fail without ticking its child.
    bool (*refuses)(const graft_call* call);
    void* user;
    /// It runs when no registry or world has the type any more, and not if registering it failed.
    void (*release)(void* user);

    graft_node_kind kind;
    /// It is an action that always finishes in the tick that starts it.
    bool is_instant;
    /// It is an action that may call graft_context_sleep() or graft_context_ticket().
    bool can_sleep;
    /// Tree files may also give it params that it does not declare.
    bool accepts_any_params;
} graft_node_type;

/// It starts with the built-in types. At most 16,384 registries, and as many worlds, exist at once.
GRAFT_API graft_error graft_registry_create(graft_registry** registry);
/// Its worlds go on without it.
GRAFT_API graft_error graft_registry_destroy(graft_registry* registry);
GRAFT_API graft_error graft_registry_add_value_type(graft_registry* registry, const char* name,
                                                    const graft_layout* layout);
GRAFT_API graft_error graft_registry_add_node(graft_registry* registry, const graft_node_type* type);

// ---------------------------------------------------------------------------------------------------------
// Reports

typedef int32_t graft_level;
enum { GRAFT_INFO, GRAFT_WARNING, GRAFT_ERROR };

typedef struct graft_diagnostic {
    const char* message;
    /// For a warning, the name that a node's "silence" knows it by.
    const char* name;
    const char* file;
    int32_t line;
    int32_t column;
    graft_level level;
} graft_diagnostic;

typedef struct graft_node {
    /// For one that a save's load interrupted, its agent.
    graft_agent agent;
    const char* type;
    /// It is empty if the file gives none.
    const char* id;
    const char* file;
    int32_t line;
    int32_t column;
    /// How many agents were running it.
    int32_t agent_count;
} graft_node;

typedef int32_t graft_outcome;
enum {
    GRAFT_UNCHANGED,
    GRAFT_APPLIED,
    GRAFT_REFUSED,  ///< A file has an error. In a reload, the edits of unrelated trees still apply.
    GRAFT_DEFERRED  ///< A callback asked for the reload. `on_reload` gets its report afterwards.
};

/// What came of a load, a reload or the load of a save. Later releases may add fields.
typedef struct graft_report {
    graft_outcome outcome;
    /// One line for a reload, such as "reloaded guard.tree.json; kept Patrol x3".
    const char* summary;
    /// The diagnostics, each on a line: `FILE:LINE:COLUMN: error: MESSAGE`.
    const char* text;
    const graft_diagnostic* diagnostics;
    size_t diagnostic_count;
    const char* const* applied_files;
    size_t applied_file_count;
    const char* const* refused_files;
    size_t refused_file_count;
    /// The actions that went on running through a reload.
    const graft_node* kept;
    size_t kept_count;
    /// The game's nodes that a reload halted, or that a save's load dropped without a halt.
    const graft_node* stopped;
    size_t stopped_count;
    /// These handles named an agent before a save was loaded, and now name one with another entity.
    const graft_agent* reassigned;
    size_t reassigned_count;
} graft_report;

// ---------------------------------------------------------------------------------------------------------
// Worlds

typedef struct graft_world_options {
    size_t size;
    /// Each callback gets it first.
    void* user;
    /// Without it, the log goes to standard error. It cannot call the world.
    void (*on_log)(void* user, graft_level level, const char* line);
    /// It runs after each reload that was applied or refused.
    void (*on_reload)(void* user, const graft_report* report);
    /// It is an agent's last callback: the game may now free the entity.
    void (*on_removed)(void* user, graft_agent agent, graft_entity entity);
    /// It stands in for the disk, and cannot call the world. It gives the file's bytes, or else returns false
    /// and may give the reason. They must last until its next call. With hot reload, the polling thread calls
    /// it too.
    bool (*read_file)(void* user, const char* path, graft_bytes* contents);
    /// It runs last, when the world is gone, and not if making the world failed.
    void (*release)(void* user);
    /// The rest between polls; 200 if it is 0.
    int32_t poll_milliseconds;
    /// It starts one thread that polls the loaded files. Edits apply at the start of the next tick.
    bool hot_reload;
} graft_world_options;

/// The world copies the registry, so register everything first.
GRAFT_API graft_error graft_world_create(graft_registry* registry, const graft_world_options* options,
                                         graft_world** world);
/// It removes the agents, which halts them. While a call into the world is going on, on any thread, it is put
/// off until that ends.
GRAFT_API graft_error graft_world_destroy(graft_world* world);
/// The text of graft.nodes.json, which tells the `graft` program about the game's types.
GRAFT_API graft_error graft_world_nodes_json(graft_world* world, const char** text);
/// The bytes that the world and its snapshots hold.
GRAFT_API graft_error graft_world_memory(graft_world* world, size_t* bytes);

typedef struct graft_required_key {
    const char* name;
    const char* type;
} graft_required_key;

typedef struct graft_load_options {
    size_t size;
    /// Unless its data is null, it stands for the file from now on. If the path is in use, this is an edit.
    graft_bytes text;
    /// The tree must declare each of these with just that type, after every later edit too.
    const graft_required_key* required_keys;
    size_t required_key_count;
} graft_load_options;

// Each `report` below may be null. It is also given when the error is GRAFT_BROKEN_TREE.

/// A path that is already loaded gives the same tree.
GRAFT_API graft_error graft_world_load(graft_world* world, const char* path,
                                       const graft_load_options* options, graft_tree* tree,
                                       const graft_report** report);
/// It reads every file in use again, and applies the changes to the running agents.
GRAFT_API graft_error graft_world_reload(graft_world* world, const graft_report** report);
GRAFT_API graft_error graft_world_unload(graft_world* world, graft_tree tree);
/// It gives the spelling in which `read_file` and reports name that path.
GRAFT_API graft_error graft_world_tidy_path(graft_world* world, const char* path, const char** tidy);

GRAFT_API graft_error graft_world_tick(graft_world* world, double seconds);
/// It must call `job(data, index)` once for each index below `count`, on any threads, and return when all
/// have ended.
typedef void (*graft_job_runner)(void* user, size_t count, void (*job)(void* data, size_t index), void* data);
/// Callbacks of different agents run at the same time; see docs/crowds.md.
GRAFT_API graft_error graft_world_tick_parallel(graft_world* world, double seconds, graft_job_runner run_jobs,
                                                void* user);
GRAFT_API graft_error graft_world_now(graft_world* world, double* seconds);

// ---------------------------------------------------------------------------------------------------------
// Agents. From a callback, the calls that change one are put off as docs/cpp.md lists.

typedef struct graft_spawn_options {
    size_t size;
    graft_group group;
    uint64_t seed;
    /// Without a seed, one follows from the agent's handle.
    bool has_seed;
} graft_spawn_options;

GRAFT_API graft_error graft_world_spawn(graft_world* world, graft_tree tree, graft_entity entity,
                                        const graft_spawn_options* options, graft_agent* agent);
/// It lists all agents, or the members of a group unless that is 0, in the order in which they tick.
GRAFT_API graft_error graft_world_agents(graft_world* world, graft_group group, const graft_agent** agents,
                                         size_t* count);
/// It forgets every agent, with no callbacks.
GRAFT_API graft_error graft_world_discard_agents(graft_world* world);
/// It sets to 0 every key, item and event's field that holds one of these.
GRAFT_API graft_error graft_world_forget_entities(graft_world* world, const graft_entity* entities,
                                                  size_t count);

typedef struct graft_agent_info {
    size_t size;
    graft_entity entity;
    graft_group group;
    double time_scale;
    graft_tree tree;
    /// What the root last returned.
    graft_status status;
    bool is_paused;
} graft_agent_info;

/// It logs nothing for a stale handle, so it also tells whether the agent exists.
GRAFT_API graft_error graft_agent_describe(graft_world* world, graft_agent agent, graft_agent_info* info);
/// The running leaves, in tree order.
GRAFT_API graft_error graft_agent_running(graft_world* world, graft_agent agent, const graft_node** actions,
                                          size_t* count);
/// The current state of each running machine, outer ones first.
GRAFT_API graft_error graft_agent_states(graft_world* world, graft_agent agent, const char* const** names,
                                         size_t* count);

GRAFT_API graft_error graft_agent_remove(graft_world* world, graft_agent agent);
GRAFT_API graft_error graft_agent_reset(graft_world* world, graft_agent agent);
GRAFT_API graft_error graft_agent_set_tree(graft_world* world, graft_agent agent, graft_tree tree);
GRAFT_API graft_error graft_agent_set_group(graft_world* world, graft_agent agent, graft_group group);
GRAFT_API graft_error graft_agent_set_paused(graft_world* world, graft_agent agent, bool is_paused);
/// From 0 to 1,000.
GRAFT_API graft_error graft_agent_set_time_scale(graft_world* world, graft_agent agent, double scale);
/// From 1 to 256.
GRAFT_API graft_error graft_agent_set_tick_interval(graft_world* world, graft_agent agent, uint32_t ticks);
/// It puts the group's shared keys back to their defaults, and ends its pauses.
GRAFT_API graft_error graft_group_reset(graft_world* world, graft_group group);

/// Names one request of one running action. It lasts through reloads and saves.
typedef struct graft_ticket {
    graft_agent agent;
    uint64_t number;
} graft_ticket;

/// It wakes those of the agent's actions that sleep with no time set.
GRAFT_API graft_error graft_agent_wake(graft_world* world, graft_agent agent);
GRAFT_API graft_error graft_ticket_wake(graft_world* world, const graft_ticket* ticket, graft_status answer);
/// It gives GRAFT_STALE_TICKET unless an action still waits on it.
GRAFT_API graft_error graft_ticket_check(graft_world* world, const graft_ticket* ticket);

// ---------------------------------------------------------------------------------------------------------
// Keys and events

/// An agent sees its top file's keys, then its group's, then the globals.
GRAFT_API graft_error graft_agent_get(graft_world* world, graft_agent agent, const char* key,
                                      graft_kind wanted, graft_value* value);
GRAFT_API graft_error graft_agent_set(graft_world* world, graft_agent agent, const char* key,
                                      const graft_value* value);
/// A group sees its shared keys, then the globals. The group 0 sees only the globals.
GRAFT_API graft_error graft_group_get(graft_world* world, graft_group group, const char* key,
                                      graft_kind wanted, graft_value* value);
GRAFT_API graft_error graft_group_set(graft_world* world, graft_group group, const char* key,
                                      const graft_value* value);

typedef struct graft_event_field {
    const char* name;
    graft_value value;
} graft_event_field;

typedef struct graft_event {
    const char* name;
    const graft_event_field* fields;
    size_t field_count;
} graft_event;

/// The event is visible throughout the next tick of each agent to begin.
GRAFT_API graft_error graft_agent_send(graft_world* world, graft_agent agent, const graft_event* event);
GRAFT_API graft_error graft_group_send(graft_world* world, graft_group group, const graft_event* event);
GRAFT_API graft_error graft_tree_send(graft_world* world, graft_tree tree, const graft_event* event);

// ---------------------------------------------------------------------------------------------------------
// Inside a hook

/// `index` is its place among the type's params. An output gives its key's value.
GRAFT_API graft_error graft_param_get(graft_context* context, size_t index, graft_kind wanted,
                                      graft_value* value);
/// A write to an optional output that the file left out goes nowhere.
GRAFT_API graft_error graft_param_set(graft_context* context, size_t index, const graft_value* value);
/// For a type that accepts any params, it finds one that is not declared. A literal of such a param is JSON.
GRAFT_API graft_error graft_param_find(graft_context* context, const char* name, size_t* index);

/// Where a look-up starts. It goes on outwards, and ends with the globals.
typedef int32_t graft_scope;
enum { GRAFT_SCOPE_NODE, GRAFT_SCOPE_TREE, GRAFT_SCOPE_GLOBAL, GRAFT_SCOPE_GROUP };

GRAFT_API graft_error graft_context_get(graft_context* context, graft_scope scope, const char* key,
                                        graft_kind wanted, graft_value* value);
GRAFT_API graft_error graft_context_set(graft_context* context, graft_scope scope, const char* key,
                                        const graft_value* value);

/// How many events of that name are visible to this node.
GRAFT_API graft_error graft_event_count(graft_context* context, const char* event, size_t* count);
/// `rank` picks one of them, from 0.
GRAFT_API graft_error graft_event_get(graft_context* context, const char* event, size_t rank,
                                      const char* field, graft_kind wanted, graft_value* value);
/// It takes the first of them away from all nodes.
GRAFT_API graft_error graft_event_take(graft_context* context, const char* event);
GRAFT_API graft_error graft_context_send_to_entity(graft_context* context, graft_entity entity,
                                                   const graft_event* event);
/// It reaches the other members of the agent's group.
GRAFT_API graft_error graft_context_send_to_group(graft_context* context, const graft_event* event);

/// One draw from the agent's own generator, in [0, 1).
GRAFT_API graft_error graft_context_random(graft_context* context, double* draw);
/// It writes a line to the world's log, with the node's file and line.
GRAFT_API graft_error graft_context_log(graft_context* context, const char* message);
/// It tells the debugger why this tick ends as it does, in words that follow "because".
GRAFT_API graft_error graft_context_explain(graft_context* context, const char* words);
/// When the hook returns, Graft treats it as if it had thrown: it logs the message, and the node is halted
/// and fails.
GRAFT_API graft_error graft_context_fault(graft_context* context, const char* message);
/// It runs `work` on the game's thread once the outermost call into the world is over.
GRAFT_API graft_error graft_context_defer(graft_context* context, void (*work)(void* user), void* user);
/// For a type with the trait lets_agent_sleep: it must be ticked again by then. `now` means the next tick.
GRAFT_API graft_error graft_context_wake_at(graft_context* context, double time);

/// If this tick returns GRAFT_RUNNING, the action is not ticked for so long, or until it is woken. INFINITY
/// sets no time.
GRAFT_API graft_error graft_context_sleep(graft_context* context, double seconds);
/// The game can wake just this run of this action with it. Any earlier one goes stale.
GRAFT_API graft_error graft_context_ticket(graft_context* context, graft_ticket* ticket);

/// Later releases may add causes.
typedef int32_t graft_wake_cause;
enum {
    GRAFT_NOT_ASLEEP,
    GRAFT_WOKEN_BY_ALARM,
    GRAFT_WOKEN_BY_EDIT,
    GRAFT_WOKEN_BY_LOAD,
    GRAFT_WOKEN_BY_GAME
};

/// `answer` is what came with the ticket, or GRAFT_NO_STATUS.
GRAFT_API graft_error graft_context_waking(graft_context* context, graft_wake_cause* cause,
                                           graft_status* answer);

// Decorators and composites steer their children. Graft halts whatever they leave running.

typedef struct graft_child_info {
    size_t size;
    /// What it last returned in this run of its parent. This follows it through reloads and saves.
    graft_status status;
    /// The parent has "abort": "self", and should tick this finished predicate again.
    bool is_retested;
    /// It is finishing a move, so the parent should not turn away from it.
    bool is_committed;
} graft_child_info;

GRAFT_API graft_error graft_child_count(graft_context* context, size_t* count);
GRAFT_API graft_error graft_child_describe(graft_context* context, size_t index, graft_child_info* info);
GRAFT_API graft_error graft_child_tick(graft_context* context, size_t index, graft_status* status);
GRAFT_API graft_error graft_child_halt(graft_context* context, size_t index);
/// It watches a child that was passed over. If a guard in it fires, it halts the others and ticks this one.
/// Otherwise it gives GRAFT_NO_STATUS.
GRAFT_API graft_error graft_child_interrupt(graft_context* context, size_t index, graft_status* status);
/// It reads each child's weight. The list lasts until a child is ticked.
GRAFT_API graft_error graft_child_weights(graft_context* context, const double** weights, size_t* count);

// ---------------------------------------------------------------------------------------------------------
// Saves and snapshots. None of these can be called from a callback.

GRAFT_API graft_error graft_world_save(graft_world* world, graft_bytes* save);
/// One agent with its own clock, but without its entity or the globals.
GRAFT_API graft_error graft_agent_save(graft_world* world, graft_agent agent, graft_bytes* save);

/// These callbacks cannot call the world.
typedef struct graft_load_save_options {
    size_t size;
    void* user;
    /// It changes each agent's entity on the way in, and each but 0 in keys and in nodes' state.
    graft_entity (*remap_entity)(void* user, graft_entity saved);
    /// It is then asked about each agent's entity. If it returns false, the save is refused.
    bool (*accept_entity)(void* user, graft_entity entity);
    /// It gives the path to load for a saved tree's, which must last until its next call. Null refuses the
    /// save.
    const char* (*remap_tree)(void* user, const char* saved);
    /// The game has saved its tickets, and will answer them, so their actions sleep on.
    bool has_saved_requests;
} graft_load_save_options;

/// It replaces the clock, the globals and all agents, without halting them.
GRAFT_API graft_error graft_world_load_save(graft_world* world, const void* save, size_t size,
                                            const graft_load_save_options* options,
                                            const graft_report** report);
/// It adds the agent of a graft_agent_save(), from this world or any other.
GRAFT_API graft_error graft_world_load_agent(graft_world* world, const void* save, size_t size,
                                             graft_entity entity, const graft_load_save_options* options,
                                             graft_agent* agent, const graft_report** report);

/// It makes a new snapshot if `*snapshot` is 0, and else reuses that one's memory. A snapshot ends with its
/// world.
GRAFT_API graft_error graft_snapshot_take(graft_world* world, graft_snapshot* snapshot);
GRAFT_API graft_error graft_snapshot_restore(graft_world* world, graft_snapshot snapshot);
GRAFT_API graft_error graft_snapshot_destroy(graft_world* world, graft_snapshot snapshot);
/// It is the same on every platform, and in every language, for the same state.
GRAFT_API graft_error graft_world_state_hash(graft_world* world, uint64_t* hash);

// ---------------------------------------------------------------------------------------------------------
// The debugger. A world has at most one, and none of these can be called from a callback.

typedef struct graft_debugger_options {
    size_t size;
    /// What the list of agents shows. It gets the world's `user`, and its text must last until its next call.
    const char* (*agent_name)(void* user, graft_agent agent);
    /// Part of the address; a new one for each start if null.
    const char* secret;
    /// Unless it is null, the page has an editor for the trees under this folder.
    const char* editable_folder;
    /// How many ticks are kept for each recorded agent; 1,800 if it is 0.
    size_t history;
    /// On 127.0.0.1; a free one if it is 0.
    uint16_t port;
} graft_debugger_options;

GRAFT_API graft_error graft_debugger_start(graft_world* world, const graft_debugger_options* options);
GRAFT_API graft_error graft_debugger_stop(graft_world* world);
/// The page's address, which opens on that agent unless it is 0.
GRAFT_API graft_error graft_debugger_url(graft_world* world, graft_agent agent, const char** url);
/// It records the agent from now on, so that its past is there when a page first looks.
GRAFT_API graft_error graft_debugger_record(graft_world* world, graft_agent agent);
/// The text of a .recording.json file. It is empty if the agent is not being recorded.
GRAFT_API graft_error graft_debugger_recording(graft_world* world, graft_agent agent, const char** text);
/// It does what pages have asked for. Each tick does this, so call it only while the game is not ticking.
GRAFT_API graft_error graft_debugger_serve(graft_world* world);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming, readability-enum-initial-value)
#endif
