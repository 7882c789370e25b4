#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <graft/blackboard.hpp>
#include <graft/diagnostics.hpp>
#include <graft/event.hpp>
#include <graft/event_field.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/load_options.hpp>
#include <graft/memory.hpp>
#include <graft/node_info.hpp>
#include <graft/reload_report.hpp>
#include <graft/result.hpp>
#include <graft/save.hpp>
#include <graft/status.hpp>
#include <graft/ticket.hpp>
#include <graft/time.hpp>
#include <graft/world_options.hpp>

namespace graft {

namespace detail {
class WorldCore;
}

/// A tree, or the errors that kept it from loading. One that loaded may still have warnings.
class [[nodiscard]] LoadResult {
public:
    explicit operator bool() const noexcept { return static_cast<bool>(tree_); }
    /// Null if the load failed.
    [[nodiscard]] TreeId operator*() const noexcept { return tree_; }
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return diagnostics_; }

private:
    friend struct detail::Access;
    LoadResult(TreeId tree, Diagnostics diagnostics) : tree_(tree), diagnostics_(std::move(diagnostics)) {}

    TreeId tree_;
    Diagnostics diagnostics_;
};

/// Calls `job(0)` to `job(count - 1)`, on any threads and in any order, and returns when all have ended.
using JobRunner = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// The part of a World that does not depend on the entity's type.
///
/// Use a world from one thread at a time. Nothing here throws. Callbacks may call into the world; where
/// such a call is put off or refused, its comment says so.
class WorldBase {
public:
    WorldBase(const WorldBase&) = delete;
    WorldBase& operator=(const WorldBase&) = delete;

    /// Reads and compiles a tree and its subtrees. A path that is already loaded gives the same tree.
    LoadResult load(std::string_view path, const LoadOptions& options = {});
    /// Loads `text` as if it were the file `path`, for this and every later use of that path. If the path is
    /// in use, this is an edit, and reloads.
    LoadResult load_text(std::string_view path, std::string text, const LoadOptions& options = {});
    /// load_text() for a nlohmann::json.
    template <class Json>
    LoadResult load_json(std::string_view path, const Json& json, const LoadOptions& options = {}) {
        return load_text(path, json.dump(2, ' ', false, Json::error_handler_t::replace), options);
    }

    /// Forgets a tree, and any text that it was loaded from. Its handle goes stale, and so do snapshots. A
    /// written global that no other tree declares keeps its value, in saves too, for the next tree that does.
    /// Refused while an agent runs the tree, and from a callback.
    Result unload(TreeId tree);

    /// Reads every file in use again, and applies the changes to the running agents. A file with an error
    /// holds back only the trees that use it, or share a changed file with those. From a callback, it is put
    /// off until the outermost call ends; from `on_reload`, until the next tick.
    ReloadReport reload();

    /// Advances the clock, then ticks each agent once. Refused from a callback, and for a `seconds` that is
    /// negative, not a number, or would take the clock past 100 years.
    Result tick(double seconds);
    /// The same, without rounding.
    Result tick(Time dt);
    template <class Count, class Unit>
    Result tick(std::chrono::duration<Count, Unit> dt) {
        return tick(std::chrono::duration<double>{dt}.count());
    }
    /// tick(), shared out over the game's threads, with the same results for any number of them.
    ///
    /// Callbacks of different agents run at the same time. Their writes to globals, and events to other
    /// agents, apply after the tick, in agent order. They may not spawn, load, or look into another agent:
    /// Context::defer() is for that. An agent that they remove still gets this tick.
    Result tick_parallel(double seconds, const JobRunner& run_jobs);
    Result tick_parallel(Time dt, const JobRunner& run_jobs);
    template <class Count, class Unit>
    Result tick_parallel(std::chrono::duration<Count, Unit> dt, const JobRunner& run_jobs) {
        return tick_parallel(std::chrono::duration<double>{dt}.count(), run_jobs);
    }

    [[nodiscard]] Time time() const noexcept;
    /// The clock in seconds.
    [[nodiscard]] double now() const noexcept { return to_seconds(time()); }

    // From a callback, the calls of this group are put off until the outermost call ends, and apply in the
    // order asked.

    /// Halts what the agent is running, then forgets it. It gets no more ticks from the moment this is asked.
    Result remove(AgentId agent);
    /// Halts what the agent is running, and puts its keys and everything it remembers back to the start.
    /// Its generator goes on. Writes and events that follow the call are kept, even when it is put off.
    Result reset(AgentId agent);
    /// Resets the agent onto another tree. Its handle, entity and generator stay.
    Result set_tree(AgentId agent, TreeId tree);
    /// Stops the agent's ticks and its clock, without halting anything. Its events wait.
    Result pause(AgentId agent);
    Result resume(AgentId agent);
    /// Ticks the agent only on every `ticks`th tick, from 1 to 256. Agents with the same interval are spread
    /// evenly over those ticks. Timers stay in game time, and Context::dt() covers the ticks left out.
    /// Changing the interval again and again does not keep putting the agent's turn off.
    Result set_tick_interval(AgentId agent, unsigned ticks);
    /// Makes the agent's clock run at that multiple of the world's, from 0 to 1,000, to the nearest
    /// millionth. Its timers and Context::dt() follow. It still gets every tick.
    Result set_time_scale(AgentId agent, double scale);

    /// Moves the agent to a group, and gives back any places that it holds in its old one.
    Result set_group(AgentId agent, GroupId group);

    /// Puts the group's `shared` keys back to their defaults, and ends its pauses. A group with no members
    /// takes no memory after that.
    Result reset_group(GroupId group);

    /// Sets to `None` every key, item of a list and field of a pending event that holds one of these
    /// entities. It visits every agent, so give it all of a frame's dead at once.
    Result forget_entities(std::span<const EntityId> entities);
    Result forget_entity(EntityId entity) { return forget_entities({&entity, 1}); }

    /// Wakes those of the agent's actions that are already sleeping with no time set. They are ticked on its
    /// next tick.
    Result wake(AgentId agent);
    /// Wakes the one action that took the ticket, which reads `answer` from Context::answer(). A stale ticket
    /// does nothing, and is refused unless the call is put off.
    Result wake(Ticket ticket, Status answer = Status::Success);

    /// The event is visible throughout the next tick of that agent to begin. It is refused if 256 are pending
    /// already, but only events that the agent's tree names count against one that it names.
    /// It is also refused if the tree declares the event, and `data` does not fit that.
    Result send(AgentId agent, Event event, EventData data = {});
    /// Sends it to every agent of the tree. Agents with no room for it are logged; it is refused only if none
    /// has room.
    Result broadcast(TreeId tree, Event event, EventData data = {});
    /// Does the same for the members of a group.
    Result send_to_group(GroupId group, Event event, EventData data = {});

    /// The keys of the agent's top file, then its group's, then the globals.
    [[nodiscard]] Blackboard blackboard(AgentId agent) const noexcept;
    [[nodiscard]] Blackboard globals() const noexcept;
    /// The `shared` keys of a group, which need have no members yet.
    [[nodiscard]] Blackboard shared(GroupId group) const noexcept;

    [[nodiscard]] bool contains(AgentId agent) const noexcept;
    [[nodiscard]] std::size_t agent_count() const noexcept;
    /// In the order in which they tick.
    [[nodiscard]] std::vector<AgentId> agents() const;
    [[nodiscard]] bool is_paused(AgentId agent) const;
    [[nodiscard]] double time_scale(AgentId agent) const;
    [[nodiscard]] GroupId group(AgentId agent) const;
    /// They are in the order in which they tick.
    [[nodiscard]] std::vector<AgentId> members(GroupId group) const;
    /// Whether the ticket is still good, so that work for a stale one can be dropped. Ask between ticks.
    [[nodiscard]] bool is_waiting(Ticket ticket) const;
    /// Null for a stale handle.
    [[nodiscard]] TreeId tree(AgentId agent) const;
    /// The path that it was loaded by, tidied as for FileSource::read(). Empty for a null handle.
    [[nodiscard]] std::string path(TreeId tree) const;
    /// What the root last returned; empty before the first tick and after a reset.
    [[nodiscard]] std::optional<Status> status(AgentId agent) const;
    /// The running leaves, in tree order.
    [[nodiscard]] std::vector<NodeInfo> running_actions(AgentId agent) const;
    /// The current state of each running machine, in tree order, so outer machines come first.
    [[nodiscard]] std::vector<std::string> states(AgentId agent) const;

    [[nodiscard]] MemoryReport memory() const;

    // For tools and overlays; see graft/observer.hpp and graft/outline.hpp.

    /// It leaves any other world. Both are refused in a parallel tick, and a shipping build adds none.
    Result add_observer(Observer& observer);
    Result remove_observer(Observer& observer);
    /// Whether an observer holds the world, as a debugger does at a breakpoint, so that tick() leaves it
    /// alone.
    [[nodiscard]] bool is_held() const noexcept;
    /// In the order in which they were loaded.
    [[nodiscard]] std::vector<TreeId> trees() const;
    /// Registry::to_nodes_json() for the types that this world has.
    [[nodiscard]] std::string nodes_json() const;
    /// The tree as it is now. The first call after a load or a reload parses its files again.
    [[nodiscard]] Outline outline(TreeId tree) const;
    /// The same, with the trees that the agent's keys have handed to its SubTrees. The next two calls refer
    /// to it.
    [[nodiscard]] Outline outline_of(AgentId agent) const;

    /// In tree order, with composites, decorators and states.
    [[nodiscard]] std::vector<NodeIndex> running_nodes(AgentId agent) const;
    /// The keys seen from one of Outline::scopes(). An index means something else after a reload.
    [[nodiscard]] Blackboard blackboard(AgentId agent, std::size_t scope) const noexcept;

    /// Starts or stops counting how often each node is started. Either way, the counts go back to 0. It is
    /// refused from a callback.
    Result count_runs(bool is_counting);
    /// Lists every node, service and state of the loaded trees, by file and line, with those that never ran.
    [[nodiscard]] std::vector<NodeRuns> run_counts() const;

    // The calls of this group run no hook, and are refused from a callback.

    /// Forgets every agent without halting it, as before loading a save or leaving a level.
    Result discard_agents();
    /// One agent with its own clock, but without its entity or the globals. The agent goes on as before.
    SaveResult save_agent(AgentId agent) const;
    /// Copies all that ticks change into `snapshot`, reusing its memory.
    Result take_snapshot(Snapshot& snapshot) const;
    /// Goes back to a snapshot of this world. Refused if an edit has been applied, a tree unloaded, or a
    /// world's save loaded since.
    Result restore(const Snapshot& snapshot);
    /// The same on every platform for the same state, so lockstep peers can compare it. It covers what a save
    /// would hold, but for entities. 0 when refused.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    template <class Entity>
    friend class World;
    friend struct detail::Access;

    using IdOfEntity = std::function<EntityId(const void* entity)>;
    using MakeEntity = std::function<void(EntityId id, void* place)>;

    SaveResult save_bytes(const IdOfEntity& id_of) const;
    LoadSaveResult load_save_bytes(std::span<const std::byte> save, const MakeEntity& make_entity,
                                   const LoadSaveOptions& options);
    LoadSaveResult load_agent_bytes(std::span<const std::byte> save, const void* entity,
                                    const LoadSaveOptions& options);

    WorldBase(const RegistryBase& registry, std::size_t entity_size, bool entity_is_pointer,
              const WorldOptions& options);
    WorldBase(WorldBase&& other) noexcept;
    WorldBase& operator=(WorldBase&& other) noexcept;
    ~WorldBase();

    AgentId spawn_bytes(TreeId tree, const void* entity, const SpawnOptions& options);
    /// Null for a stale handle.
    [[nodiscard]] const void* entity_bytes(AgentId agent) const;
    void set_entity_ids_bytes(IdOfEntity id_of);
    void on_removed_bytes(std::function<void(AgentId, const void*)> callback);

    std::unique_ptr<detail::WorldCore> core_;
};

/// Trees, the agents that run them, and their clock. Worlds share nothing with each other.
/// Destroying one removes its agents, which halts them: their entities must still exist.
template <class Entity>
class World : public WorldBase {
    static constexpr std::size_t entity_size = sizeof(Entity);  // NOLINT(bugprone-sizeof-expression)
    static constexpr bool entity_is_id = std::is_integral_v<Entity> || std::is_enum_v<Entity>;

public:
    explicit World(const Registry<Entity>& registry, const WorldOptions& options = {})
        : WorldBase(registry, entity_size, std::is_pointer_v<Entity>, options) {
        if constexpr (entity_is_id) {
            set_entity_ids_bytes([](const void* entity) {
                return static_cast<EntityId>(*static_cast<const Entity*>(entity));
            });
        }
    }

    /// Tells which `entity` of tree files each agent is, so that an event can be sent to one. An entity that
    /// is an integer or an enum is its own id. The function is called on the game's thread, and must always
    /// give one agent the same id.
    void set_entity_ids(std::function<EntityId(Entity)> id_of) {
        set_entity_ids_bytes([id_of = std::move(id_of)](const void* entity) {
            return id_of(*static_cast<const Entity*>(entity));
        });
    }

    /// Null if the tree is, or if there is no memory for the agent. An agent spawned from a callback can be
    /// written to at once, and first ticks on the next tick().
    AgentId spawn(TreeId tree, Entity entity, const SpawnOptions& options = {}) {
        return spawn_bytes(tree, static_cast<const void*>(&entity), options);
    }

    /// Empty for a stale handle.
    [[nodiscard]] std::optional<Entity> entity(AgentId agent) const {
        const void* bytes = entity_bytes(agent);
        return bytes != nullptr ? std::optional<Entity>{*static_cast<const Entity*>(bytes)} : std::nullopt;
    }

    // Like the other calls that save and load, these run no hook, and are refused from a callback.

    /// The clock, the globals and every agent. `id_of` gives an entity an id that means something in a later
    /// run.
    SaveResult save(const std::function<EntityId(Entity)>& id_of) const {
        return save_bytes([&](const void* entity) { return id_of(*static_cast<const Entity*>(entity)); });
    }
    /// For an entity that is its own id.
    SaveResult save() const
        requires entity_is_id
    {
        return save([](Entity entity) { return static_cast<EntityId>(entity); });
    }

    /// Replaces the clock, the globals and all agents with a save's, whose handles are good again. Its trees
    /// are loaded as they are now, and paired with the saved ones as a reload would. `entity_of` undoes
    /// save()'s `id_of`. If the save is refused, agents, clock and globals stay as they were.
    LoadSaveResult load_save(std::span<const std::byte> save,
                             const std::function<Entity(EntityId)>& entity_of,
                             const LoadSaveOptions& options = {}) {
        return load_save_bytes(
            save, [&](EntityId id, void* place) { ::new (place) Entity(entity_of(id)); }, options);
    }
    LoadSaveResult load_save(std::span<const std::byte> save, const LoadSaveOptions& options = {})
        requires entity_is_id
    {
        return load_save(save, [](EntityId id) { return static_cast<Entity>(id); }, options);
    }

    /// Adds the agent of a save_agent(), from this world or any other. Its clock and timers go on from there.
    LoadSaveResult load_agent(std::span<const std::byte> save, Entity entity,
                              const LoadSaveOptions& options = {}) {
        return load_agent_bytes(save, static_cast<const void*>(&entity), options);
    }

    /// Called once for each removed agent, after its last other callback: the game may now free the entity.
    void on_removed(std::function<void(AgentId, Entity)> callback) {
        on_removed_bytes([callback = std::move(callback)](AgentId agent, const void* bytes) {
            if (callback) {
                callback(agent, *static_cast<const Entity*>(bytes));
            }
        });
    }
};

}  // namespace graft
