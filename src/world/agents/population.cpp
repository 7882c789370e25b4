#include "world/agents/population.hpp"

#include <algorithm>

#include "engine/program/block.hpp"

namespace graft::detail {

void Population::update_tree_pools(const TreeLibrary& library) {
    for (TreeIndex tree = 0; tree < library.size(); ++tree) {
        if (tree == tree_pools.size()) {
            tree_pools.emplace_back(library.program(tree));
        } else if (tree_pools[tree].program != library.program(tree)) {
            tree_pools[tree] = TreePool{library.program(tree)};
        }
    }
}

bool Population::has_objects() const {
    return std::ranges::any_of(
        tree_pools, [](const TreePool& tree_pool) { return tree_pool.program->layout.has_objects(); });
}

void Population::release_block(Agent agent) {
    TreePool& tree_pool = tree_pools[agent.slot().tree];
    destroy_block(*tree_pool.program, agent.block());
    tree_pool.pool.release(agent.block());
}

void Population::erase(Agent agent) {
    release_block(agent);
    cadence.leave(agent);
    agents.erase(agent);
}

void Population::destroy_blocks() {
    if (has_objects()) {
        agents.for_each([this](Agent agent) { destroy_block(program_of(agent), agent.block()); });
    }
}

void Population::erase_all() {
    agents.for_each([this](Agent agent) { erase(agent); });
}

void Population::swap(Population& other) noexcept {
    std::swap(now, other.now);
    std::swap(tree_pools, other.tree_pools);
    std::swap(agents, other.agents);
    std::swap(cadence, other.cadence);
    std::swap(layout_token, other.layout_token);
}

void Population::pause(Agent agent) {
    if (!agent.is_paused()) {
        set_previous_turn(agent, previous_turn_of(agent));
        agent.page->pace(agent.lane()).paused_since = now;
        agent.page->paused |= agent.bit();
        agent.page->active &= ~agent.bit();
    }
}

void Population::resume(Agent agent) {
    if (agent.is_paused()) {
        settle_clock(agent);
        agent.page->paused &= ~agent.bit();
        agent.page->active |= agent.bit();
        agent.wake();  // Its alarm did not allow for the pause.
    }
}

void Population::set_interval(Agent agent, unsigned interval) {
    const unsigned before = cadence.beat_of(agent).interval;
    if (interval == before) {
        return;
    }
    set_previous_turn(agent, previous_turn_of(agent));
    cadence.leave(agent);
    // Further changes do not restart the wait, or an agent whose interval keeps changing would never tick.
    const std::uint64_t changed_at = interval_changed_at(agent).value_or(cadence.ticks());
    agent.page->pace(agent.lane()).interval_changed_at = changed_at;
    if (interval > 1) {
        const unsigned longest_wait = std::max(interval, before);
        const auto waited =
            static_cast<unsigned>(std::min<std::uint64_t>(cadence.ticks() - changed_at, longest_wait - 1));
        cadence.join(agent, interval, cadence.emptiest_phase(interval, longest_wait - waited));
    }
}

std::optional<std::uint64_t> Population::interval_changed_at(Agent agent) {
    return (agent.page->rescheduled & agent.bit()) != 0 ? agent.page->paces[agent.lane()].interval_changed_at
                                                        : std::nullopt;
}

Time Population::clock_of(Agent agent) const {
    return (agent.is_paused() ? agent.page->paces[agent.lane()].paused_since : now) -
           header_of(agent.block()).clock_lag;
}

void Population::settle_clock(Agent agent) const {
    if (agent.is_paused()) {
        header_of(agent.block()).clock_lag +=
            now - std::exchange(agent.page->pace(agent.lane()).paused_since, now);
    }
}

Time Population::previous_turn_of(Agent agent) const {
    if ((agent.page->rescheduled & agent.bit()) != 0) {
        return agent.page->paces[agent.lane()].previous_turn;
    }
    const bool is_throttled = (agent.page->throttled & agent.bit()) != 0;
    return (is_throttled ? cadence.last_turn_of(agent) : now) - header_of(agent.block()).clock_lag;
}

void Population::set_previous_turn(Agent agent, Time time) {
    Pace& pace = agent.page->pace(agent.lane());
    pace.previous_turn = time;
    pace.interval_changed_at = interval_changed_at(agent);
    agent.page->rescheduled |= agent.bit();
    agent.wake();  // Its very next turn must use that time up.
}

}  // namespace graft::detail
