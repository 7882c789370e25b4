#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/observer.hpp>
#include <graft/world.hpp>

#include "base/exceptions.hpp"
#include "world/agents/population.hpp"
#include "world/agents/ticker.hpp"
#include "world/core/job.hpp"
#include "world/core/log.hpp"
#include "world/library/tree_library.hpp"
#include "world/save/save_loader.hpp"
#include "world/save/save_writer.hpp"
#include "world/save/snapshot.hpp"

namespace graft::detail {

/// Everything behind a World: it decides when each call applies, and calls the game.
class WorldCore final : public Host {
public:
    WorldCore(const Catalog& catalog, std::size_t entity_size, bool entity_is_pointer,
              const WorldOptions& options);

    // reloading.cpp
    LoadResult load(std::string_view path);
    LoadResult load_text(std::string_view path, std::string text);
    ReloadReport reload();
    [[nodiscard]] std::string path(TreeId tree);

    // ticking.cpp. Without `run_jobs`, the tick is serial.
    Result tick(Time dt, const JobRunner* run_jobs);

    // agents.cpp
    AgentId spawn(TreeId tree, const void* entity, const SpawnOptions& options);
    Result remove(AgentId id);
    void remove_all();
    Result reset(AgentId id);
    Result set_tree(AgentId id, TreeId tree);
    Result pause(AgentId id);
    Result resume(AgentId id);
    Result set_tick_interval(AgentId id, unsigned ticks);
    Result wake(AgentId id);
    void on_removed(std::function<void(AgentId, const void*)> callback);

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
    void remove_observers();
    Result watch(AgentId id, Observer& observer);
    Result unwatch(AgentId id, Observer& observer);
    [[nodiscard]] bool is_held() const;
    [[nodiscard]] Outline outline(TreeId tree);

    // host.cpp
    [[nodiscard]] AgentId agent_of(const Frame& frame) const noexcept override;
    void report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept override;
    Result send(AgentId id, Event event) override;
    Result broadcast(TreeId tree, Event event);
    void write_global(const KeyRef& key, const void* value) override;
    void defer(std::function<void()> work) override;

    /// Call it on waking, mailing or removing an agent, which may be due later in a tick that is under way.
    void notice_change_to(Agent agent);

    // world_core.cpp

    /// A null Agent for a stale handle, which is logged as a mistake in `call`.
    [[nodiscard]] Agent find(AgentId id, std::string_view call);
    /// The same, for a call that looks into the agent's state.
    [[nodiscard]] Agent inspect(AgentId id, std::string_view call);
    /// False if another thread may be ticking it, or a reload moving it.
    [[nodiscard]] bool may_inspect(Agent agent) const;
    /// Whether a parallel tick is under way, and this thread is running none of its jobs.
    [[nodiscard]] bool is_on_stray_thread() const {
        return phase_ == Phase::Parallel && current_job() == nullptr;
    }
    /// Logs a call that is refused. `subject` tells one such mistake from another.
    Result refuse(Error error, std::string_view call, std::string_view subject = {},
                  std::string_view detail = {});

    [[nodiscard]] const Population& population() const { return population_; }
    [[nodiscard]] const TreeLibrary& library() const { return library_; }
    [[nodiscard]] TreeId tree_id(TreeIndex index) const;

private:
    enum class Phase : std::uint8_t {
        Idle,
        Busy,  ///< The game's callbacks may be on the stack.
        Reloading,
        /// State is being written out or read in, and the game's `serialize` and `reloaded` may run.
        Rebuilding,
        /// Some blocks have their old layout and some their new, so none can be read.
        Moving,
        Parallel,
    };

    /// Runs `work`, which may call the game, and then whatever the game put off meanwhile.
    template <class Work>
    void run_outermost(const Work& work) {
        phase_ = Phase::Busy;
        work();
        run_deferred();
        phase_ = Phase::Idle;
    }
    /// Runs `work` at once or, from inside a callback, when the outermost call ends, if the agent is still
    /// there.
    Result run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work);
    void run_deferred();

    template <class Callback>
    void call_game(std::string_view name, const Callback& callback) {
        try {
            callback();
        } catch (...) {
            log_fault(LogLevel::Error, name_hash(name),
                      [&] { return std::string{name} + " threw: " + current_exception_text(); });
        }
    }

    /// `tell(Observer&)` may add and remove observers.
    template <class Tell>
    void tell_observers(std::string_view hook, const Tell& tell) {
        // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
        for (std::size_t index = 0; index < observers_.size(); ++index) {
            if (Observer* observer = observers_[index]) {
                call_game(hook, [&] { tell(*observer); });
            }
        }
    }
    /// Lets any thread trace the agents that are watched now.
    void prepare_tracing();
    void deliver_traces();

    /// In a parallel tick, the line waits for its turn.
    template <class Describe>
    void log_fault(LogLevel level, std::uint64_t key, const Describe& describe) {
        if (phase_ != Phase::Parallel) {
            log_.write_fault(level, key, describe);
        } else if (Job* job = current_job()) {
            job->effects.emplace_back([this, level, key, line = describe()] {
                log_.write_fault(level, key, [&] { return line; });
            });
        }
    }

    [[nodiscard]] std::optional<TreeIndex> find(TreeId tree, std::string_view call);
    /// Calls `halt_nodes`, with the ticker pointing at the agent.
    template <class Halt>
    void visit(Agent agent, HaltReason reason, const Halt& halt_nodes) {
        if (watches_.has(agent.id())) {
            watches_.prepare(agent.slot().tree);
        }
        ticker_.visit(agent, reason, halt_nodes);
    }
    void halt(Agent agent, HaltReason reason);
    void remove_now(Agent agent);

    /// Null outside a parallel tick, and on threads that are not running one of its jobs.
    [[nodiscard]] Job* current_job() const;
    void tick_in_jobs(Time dt, const JobRunner& run_jobs);
    void apply_effects(Job& job);

    /// Runs `work`, which fills the facts in, and turns its exceptions into a refusal.
    template <class Facts, class Work>
    Facts run_refusable(std::string_view call, const Work& work);

    ReloadReport apply_edits();
    void apply_edits_and_log();
    void read_all_and_apply();
    /// For each tree that changed, where its nodes went.
    using Pairings = std::map<TreeIndex, std::vector<NodeIndex>>;
    [[nodiscard]] Pairings migrate_agents(Revision& revision, ReloadFacts& facts);
    void announce(const ReloadReport& report, const Pairings& pairings);
    void add_tree_pools();

    /// Tells its trees' handles from those of other worlds, past or present.
    std::uint32_t serial_;
    Log log_;
    TreeLibrary library_;
    std::size_t entity_size_;
    std::function<void(const ReloadReport&)> on_reload_;
    std::function<void(AgentId, const void*)> on_removed_;

    /// Null where one was removed.
    std::vector<Observer*> observers_;
    Subscriptions watches_{library_};

    Population population_;
    Ticker ticker_;
    std::vector<std::unique_ptr<Job>> jobs_;

    Phase phase_ = Phase::Idle;
    bool is_in_on_reload_ = false;
    bool reloads_at_next_tick_ = false;
    AgentId agent_being_loaded_;
    std::deque<std::function<void()>> deferred_;
};

}  // namespace graft::detail
