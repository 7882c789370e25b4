#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <graft/world_options.hpp>

#include "base/containers.hpp"
#include "engine/groups/shared_keys.hpp"
#include "engine/program/program.hpp"
#include "engine/program/wrapped_code.hpp"
#include "world/agents/agent_table.hpp"
#include "world/agents/block_pool.hpp"
#include "world/agents/cadence.hpp"
#include "world/agents/entity_index.hpp"
#include "world/agents/owed_broadcasts.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

/// A tree's current program, and its agents' blocks.
struct TreePool {
    explicit TreePool(std::shared_ptr<const Program> current)
        : program(std::move(current)), pool(program->layout) {}

    std::shared_ptr<const Program> program;
    BlockPool pool;
    /// It is null unless runs are being counted.
    RunCounter* run_counter = nullptr;
};

/// All of a world's state but its globals: what ticks change, and what saves and snapshots hold.
/// Nothing here calls a hook.
struct Population final : MemberWaker {
    Population() = default;
    Population(const Population&) = delete;
    Population& operator=(const Population&) = delete;
    ~Population() { destroy_blocks(); }

    [[nodiscard]] const Program& program_of(Agent agent) const {
        return *tree_pools[agent.slot().tree].program;
    }

    /// Catches up with the trees that the library has loaded and unloaded.
    void update_tree_pools(const TreeLibrary& library);
    /// The same for one tree, which may be the next new one.
    void update_tree_pool(const TreeLibrary& library, TreeIndex tree);
    /// Gives back the memory of agents that have been removed, unless a snapshot could bring them back.
    void trim();
    /// Whether any block may hold something that memcpy cannot copy.
    [[nodiscard]] bool has_objects() const;

    /// Returns at least the bytes that one more agent of the tree would ask for.
    [[nodiscard]] std::size_t bytes_to_add(TreeIndex tree, GroupId group) const;
    /// Adds an agent that is not yet active, or returns a null one if there is no memory for it.
    [[nodiscard]] Agent add(TreeIndex tree, std::span<const std::byte> entity, const SpawnOptions& options);

    /// Gives an agent what its tree needs besides a block. Call it whenever the agent has got another
    /// program.
    void equip(Agent agent);
    /// Does that for an agent that has been migrated, and renumbers the nodes that are named outside its
    /// block.
    void follow_migration(Agent agent, std::span<const NodeIndex> counterparts);
    /// Returns whether an agent may be waiting for that.
    bool note_global_change(const KeyRef& global);
    /// Whether that write to one of its own keys, which is about to be made, must wake the agent.
    [[nodiscard]] bool is_news_to(Agent agent, const KeyRef& key, const void* value) const;
    void ask_all_for_mounting() const;
    void ask_members_for_mounting(const Group& group) const;

    /// Destroys the agent's state, and frees its block.
    void release_block(Agent agent);
    void erase(Agent agent);
    /// Destroys every agent's state, and leaves the table as it is.
    void destroy_blocks();

    /// Removes every agent. Their handles become stale.
    void erase_all();
    void swap(Population& other) noexcept;

    void wake_all() const {
        agents.for_each([](Agent agent) { agent.wake(); });
    }
    void pause(Agent agent);
    void resume(Agent agent);
    void set_group(Agent agent, GroupId group);
    /// Takes the agent out of the queues for places.
    void stop_waiting(Agent agent);
    /// This serves between ticks. During one, the world's Host does.
    void wake_member(SlotIndex slot) override { agents.at(slot).wake(); }

    // agent_clock.cpp
    void set_interval(Agent agent, unsigned interval);
    void set_time_scale(Agent agent, TimeScale scale) const;
    /// The fraction is that of the clock as it reads now.
    [[nodiscard]] TimeScale time_scale_of(Agent agent) const;
    /// Returns the count of ticks at the first change of interval since the agent's last turn, if there was
    /// one.
    [[nodiscard]] static std::optional<std::uint64_t> interval_changed_at(Agent agent);

    [[nodiscard]] Time clock_of(Agent agent) const;
    /// Brings the lag of a paused or scaled agent up to date, so that hooks see its own clock.
    void settle_clock(Agent agent) const;
    /// Returns the time, on the agent's clock, from which its next `dt` is counted.
    [[nodiscard]] Time previous_turn_of(Agent agent) const;
    static void set_previous_turn(Agent agent, Time time);

    void invalidate_snapshots() { layout_token = make_accounted<bool>(); }

    /// If entities are pointers, what they point to is fetched ahead of a tick.
    bool entity_is_pointer = false;
    Time now{};
    Vector<TreePool> tree_pools;
    AgentTable agents;
    Cadence cadence;
    Groups groups;
    SharedKeys shared_keys;
    EntityIndex entities;
    OwedBroadcasts broadcasts;
    /// Whether any program has a SubTree that takes its tree from a key.
    bool has_mount_sites = false;
    /// The token changes whenever a pool or a program is replaced, which snapshots cannot follow.
    std::shared_ptr<const void> layout_token = make_accounted<bool>();
    /// It notes only changes to `awaited_globals`, which are all that a sleep or a routine has ever depended
    /// on.
    GlobalChanges global_changes;
    std::atomic<Inputs> awaited_globals = 0;
    /// The number of the last ticket never goes back, so that an answer from before a load or a rollback
    /// cannot reach a later request.
    std::uint64_t last_ticket = 0;
    /// So many agents have been removed since the last trim().
    std::size_t removals = 0;
};

}  // namespace graft::detail
