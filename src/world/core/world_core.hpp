#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <graft/observer.hpp>
#include <graft/world.hpp>

#include "base/inlining.hpp"
#include "world/core/reloader.hpp"
#include "world/core/world_parts.hpp"
#include "world/save/save_loader.hpp"
#include "world/save/save_writer.hpp"
#include "world/save/snapshot.hpp"

namespace graft::detail {

/// Takes each call of a World, and hands it to the right part at the time that the CallGate sets.
class WorldCore final : public Host, public Accounted<WorldCore> {
public:
    /// The account must be the current one.
    WorldCore(Account::Handle account, const Catalog& catalog, std::size_t entity_size,
              bool entity_is_pointer, const WorldOptions& options);

    [[nodiscard]] Account* account() const { return account_.get(); }

    // loading.cpp
    LoadResult load(std::string_view path, const LoadOptions& options);
    LoadResult load_text(std::string_view path, std::string text, const LoadOptions& options);
    Result unload(TreeId tree);
    ReloadReport reload();
    [[nodiscard]] std::string path(TreeId tree);

    // ticking.cpp. Without `run_jobs`, the tick is serial.
    Result tick(Time dt, const JobRunner* run_jobs);

    // agents.cpp
    AgentId spawn(TreeId tree, const void* entity, const SpawnOptions& options);
    Result remove(AgentId id);
    void remove_all();
    Result pause(AgentId id);
    Result resume(AgentId id);
    Result set_tick_interval(AgentId id, unsigned ticks);
    Result set_time_scale(AgentId id, double scale);
    Result set_group(AgentId id, GroupId group);
    Result reset_group(GroupId id);
    Result forget_entities(std::span<const EntityId> entities);
    void set_entity_ids(IdOfEntity id_of);
    void on_removed(std::function<void(AgentId, const void*)> callback);

    // waking.cpp
    Result wake(AgentId id);
    Result wake(Ticket ticket, Status answer);
    [[nodiscard]] bool is_waiting(Ticket ticket);
    [[nodiscard]] std::uint64_t next_ticket_number() noexcept override;

    // resetting.cpp
    Result reset(AgentId id);
    Result set_tree(AgentId id, TreeId tree);
    void keep_through_reset(Execution& run, const KeyRef& key, const void* value) override;
    [[nodiscard]] PendingReset* reset_to_survive(Agent agent) { return world_.reset_to_survive(agent); }

    // saving.cpp
    Result discard_agents();
    SaveResult save(const IdOfEntity& id_of);
    SaveResult save_agent(AgentId id);
    LoadSaveResult load_save(std::span<const std::byte> save, const MakeEntity& make_entity,
                             const LoadSaveOptions& options);
    LoadSaveResult load_agent(std::span<const std::byte> save, const void* entity,
                              const LoadSaveOptions& options);
    Result take_snapshot(SnapshotData& snapshot);
    Result restore(const SnapshotData& snapshot);
    std::uint64_t state_hash();

    // observing.cpp
    Result add_observer(Observer& observer);
    Result remove_observer(Observer& observer);
    /// An observer that is being destroyed calls this, which is never refused.
    void forget_observer(const Observer& observer);
    void remove_observers();
    Result watch(AgentId id, Observer& observer);
    Result unwatch(AgentId id, Observer& observer);
    [[nodiscard]] bool is_held() const;
    [[nodiscard]] Outline outline(TreeId tree);
    [[nodiscard]] Outline outline(AgentId id);
    Result count_runs(bool is_counting);
    [[nodiscard]] std::vector<NodeRuns> run_counts() const { return world_.run_counts.list(); }

    // sending.cpp
    Result send(Recipient recipient, Event event, EventData data, const Program* sender) override;
    Result send(Recipient recipient, Event event, std::span<const NamedValue> fields) override;
    Result broadcast(TreeId tree, Event event, EventData data);

    // host.cpp
    [[nodiscard]] AgentId agent_of(const Frame& frame) const noexcept override;
    [[nodiscard]] std::optional<EntityId> entity_of(const Frame& frame) override;
    void report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept override;
    void write_global(const KeyRef& key, const void* value) override;
    /// The game has read the key through the world, perhaps from a quiet node.
    void notice_read(const KeyRef& key);
    void write_key_of(Agent agent, const KeyRef& key, const void* value);
    void write_shared(Group& group, const KeyRef& key, const void* value) override;
    void note_tree_write(SlotIndex slot) override;
    [[nodiscard]] bool is_throttled(const Frame& frame) const override;
    void wake_member(SlotIndex slot) override;
    /// In a parallel tick, a job may use only the group of the agent that it is ticking.
    [[nodiscard]] bool may_use_group(GroupId group);

    /// Call it on waking, mailing or removing an agent, which may be due later in a tick that is under way.
    void notice_change_to(Agent agent);

    // world_core.cpp
    void defer(std::function<void()> work) override;
    /// Returns a null Agent for a stale handle, which is logged as a mistake in `call`.
    [[nodiscard]] Agent find(AgentId id, std::string_view call);
    /// Does the same for a call that looks into the agent's state.
    [[nodiscard]] Agent inspect(AgentId id, std::string_view call);
    [[nodiscard]] CallRule rule_for(Call call) const { return world_.gate.rule(call); }
    [[nodiscard]] CallRule rule_for(Call call, Agent agent) const {
        return world_.gate.rule(call, agent.block());
    }
    /// Logs a call that is refused. `subject` tells one such mistake from another.
    Result refuse(Error error, std::string_view call, std::string_view subject = {},
                  std::string_view detail = {});

    [[nodiscard]] const Population& population() const { return world_.population; }
    [[nodiscard]] Groups& groups() { return world_.population.groups; }
    [[nodiscard]] const TreeLibrary& library() const { return world_.library; }

private:
    /// Returns Error::Busy, and logs it under `name`, if the gate refuses the call.
    [[nodiscard]] GRAFT_ALWAYS_INLINE Result admit(Call call, std::string_view name) {
        const CallRule rule = rule_for(call);
        return rule.is(CallTiming::Refused) ? refuse(Error::Busy, name, {}, rule.refusal) : Result{};
    }

    /// Runs `work`, which may call the game, and then whatever the game put off meanwhile.
    template <class Work>
    void run_outermost(const Work& work) {
        const CallGate::Scope calling_back{world_.gate, Phase::Callback};
        work();
        run_deferred();
    }
    /// Runs `work` at once or, from inside a callback, when the outermost call ends, if the agent is still
    /// there.
    Result run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work);
    /// Does the same for work that concerns no one agent.
    Result run_or_defer(std::function<void()> work);
    void run_deferred();
    void announce_restoring();
    [[nodiscard]] LoadTarget load_target(Verdict& verdict);

    [[nodiscard]] GRAFT_ALWAYS_INLINE std::optional<TreeIndex> find(TreeId tree, std::string_view call) {
        const TreeIndex index = Access::number(tree) - 1;
        if (index >= world_.population.tree_pools.size() || tree != world_.library.id(index)) {
            refuse(Error::UnknownTree, call);
            return std::nullopt;
        }
        return index;
    }
    [[nodiscard]] Agent agent_in(const Frame& frame) const {
        return world_.population.agents.at(header_of(frame.block).slot);
    }
    void halt(Agent agent, HaltReason reason);
    void remove_now(Agent agent);
    /// Without `tree`, the agent stays on its own.
    Result request_reset(AgentId id, std::string_view call, std::optional<TreeIndex> tree);
    void note_pending_reset(Agent agent, std::optional<TreeIndex> tree);
    void reset_now(Agent agent, std::optional<TreeIndex> tree);
    void restore_kept(Agent agent, const PendingReset& kept);
    void reload_and_log();
    /// Lets any thread trace the agents that are observed now.
    void prepare_tracing();
    void warn_of_borrowing();
    void tick_in_jobs(Time dt, const JobRunner& run_jobs);

    /// Runs `work(Facts&, Verdict&)`, and puts its refusal, or an exception of the game's, in the facts.
    template <class Facts, class Work>
    Facts run_refusable(std::string_view call, const Work& work);

    Account::Handle account_;
    /// The log has been told that so much is borrowed.
    std::size_t known_borrowed_bytes_ = 0;
    WorldParts world_;
    Mounter mounter_{world_};
    Reloader reloader_;
    std::size_t entity_size_;
    std::function<void(AgentId, const void*)> on_removed_;
    bool reloads_at_next_tick_ = false;
    AgentId agent_being_loaded_;
    Deque<std::function<void()>> deferred_;
};

}  // namespace graft::detail
