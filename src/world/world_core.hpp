#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/world.hpp>

#include "base/exceptions.hpp"
#include "base/limits.hpp"
#include "library/tree_library.hpp"
#include "program/execution.hpp"
#include "world/agent_table.hpp"
#include "world/block_pool.hpp"
#include "world/log.hpp"

namespace graft::detail {

/// A tree's current program, and its agents' blocks.
struct Herd {
    explicit Herd(std::shared_ptr<const Program> current)
        : program(std::move(current)), pool(program->layout.size) {}

    std::shared_ptr<const Program> program;
    BlockPool pool;
};

/// What a thread needs in order to tick agents without allocating.
struct Worker : Execution {
    std::array<Event, limits::pending_events> event_buffer;
};

/// Everything behind a World. Its functions are in agents.cpp, ticking.cpp, reloading.cpp and host.cpp.
class WorldCore final : public Host {
public:
    WorldCore(const Catalog& catalog, std::size_t entity_size, WorldOptions options);
    WorldCore(const WorldCore&) = delete;
    WorldCore& operator=(const WorldCore&) = delete;
    ~WorldCore();

    LoadResult load(std::string_view path);
    LoadResult load_text(std::string_view path, std::string text);
    ReloadReport reload();

    Result tick(Time dt);
    [[nodiscard]] Time now() const { return now_; }

    AgentId spawn(TreeId tree, const void* entity, const SpawnOptions& options);
    Result remove(AgentId id);
    void remove_all();
    Result reset(AgentId id);
    Result set_tree(AgentId id, TreeId tree);
    Result wake(AgentId id);
    Result send(AgentId id, Event event);
    Result broadcast(TreeId tree, Event event);
    void on_removed(std::function<void(AgentId, const void*)> callback) { on_removed_ = std::move(callback); }

    /// A null Agent for a stale handle, which is logged as a mistake in `call`.
    [[nodiscard]] Agent find(AgentId id, std::string_view call);
    [[nodiscard]] const AgentTable& agents() const { return agents_; }
    [[nodiscard]] const Program& program_of(Agent agent) const { return *herds_[agent.slot().tree].program; }
    [[nodiscard]] const TreeLibrary& library() const { return library_; }
    [[nodiscard]] static TreeId tree_id(TreeIndex index);

    /// Logs a call that is refused. `subject` tells one such mistake from another.
    Result refuse(Error error, std::string_view call, std::string_view subject = {},
                  std::string_view detail = {});
    /// Assigns, and wakes the agents that were waiting for a global to change.
    void set_global(const KeyRef& key, const void* value);

    void report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept override;
    Result send_from(Execution& run, AgentId agent, Event event) override;
    void write_global(Execution& run, const KeyRef& key, const void* value) override;
    void defer_from(Execution& run, std::function<void()> work) override;

private:
    /// Runs `work`, which may call the game, and then whatever the game put off meanwhile.
    template <class Work>
    void run_outermost(const Work& work) {
        is_busy_ = true;
        work();
        run_deferred();
        is_busy_ = false;
    }
    /// Runs `work` at once or, from inside a callback, when the outermost call ends.
    void run_or_defer(std::function<void()> work);
    void run_deferred();
    /// The same for work on one agent, which is dropped if the agent is gone by then.
    Result run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work);

    template <class Callback>
    void call_game(std::string_view name, const Callback& callback) {
        try {
            callback();
        } catch (...) {
            log_.write_fault(LogLevel::Error, name_hash(name),
                             [&] { return std::string{name} + " threw: " + current_exception_text(); });
        }
    }

    [[nodiscard]] std::optional<TreeIndex> find(TreeId tree, std::string_view call);
    /// Points the worker at an agent, for work outside a tick.
    Execution& visit(Agent agent, HaltReason reason);
    void halt(Agent agent, HaltReason reason);
    void remove_now(Agent agent);
    void release_block(Agent agent);

    void tick_page(std::size_t page_index, Worker& worker, Time dt);
    void consider_sleep(Agent agent, const Execution& run);

    ReloadReport apply_edits();
    void apply_edits_and_log();
    void migrate_agents(Revision& revision, ReloadFacts& facts);
    void add_herds();

    Log log_;
    TreeLibrary library_;
    std::size_t entity_size_;
    std::function<void(const ReloadReport&)> on_reload_;
    std::function<void(AgentId, const void*)> on_removed_;

    Time now_{};
    std::vector<Herd> herds_;
    AgentTable agents_;
    /// Those whose `watching_globals` may not be 0.
    std::vector<AgentPage*> pages_watching_globals_;
    Worker worker_;

    bool is_busy_ = false;
    bool is_reloading_ = false;
    std::deque<std::function<void()>> deferred_;
};

}  // namespace graft::detail
