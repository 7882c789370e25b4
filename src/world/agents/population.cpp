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
    has_mount_sites = std::ranges::any_of(
        tree_pools, [](const TreePool& tree_pool) { return !tree_pool.program->mount_sites.empty(); });
}

bool Population::has_objects() const {
    return std::ranges::any_of(
        tree_pools, [](const TreePool& tree_pool) { return tree_pool.program->layout.has_objects(); });
}

void Population::equip(Agent agent) {
    agent.ask_for_mounting();
    if (!program_of(agent).uses_group) {
        stop_waiting(agent);
    } else if (groups.of(agent.index) == nullptr) {
        groups.join(agent.index, GroupId::None);
    }
}

void Population::follow_migration(Agent agent, std::span<const NodeIndex> counterparts) {
    if (groups.of(agent.index) != nullptr) {
        groups.renumber_claims(agent.index, counterparts);
    }
    if (Mailbox* mail = agent.mail()) {
        mail->renumber_reactions(counterparts);
    }
    equip(agent);
    agent.wake();
}

void Population::ask_all_for_mounting() const {
    for (std::size_t page = 0; has_mount_sites && page < agents.page_count(); ++page) {
        agents.page(page).needs_mounting = ~Lanes{0};
    }
}

void Population::ask_members_for_mounting(const Group& group) const {
    for (const SlotIndex member : group.members) {
        agents.at(member).ask_for_mounting();
    }
}

void Population::release_block(Agent agent) {
    TreePool& tree_pool = tree_pools[agent.slot().tree];
    destroy_block(*tree_pool.program, agent.block());
    tree_pool.pool.release(agent.block());
}

void Population::erase(Agent agent) {
    release_block(agent);
    cadence.leave(agent);
    groups.leave(agent.index, *this);
    entities.remove(agent);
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
    std::swap(groups, other.groups);
    std::swap(shared_keys, other.shared_keys);
    std::swap(entities, other.entities);
    std::swap(layout_token, other.layout_token);
}

void Population::set_group(Agent agent, GroupId group) {
    if (group == groups.id_of(agent.index)) {
        return;
    }
    groups.leave(agent.index, *this);
    if (group != GroupId::None) {
        groups.join(agent.index, group);
    }
    equip(agent);
    agent.wake();
}

void Population::stop_waiting(Agent agent) {
    if (groups.of(agent.index) != nullptr) {
        groups.end_turn(agent.index, *this);
    }
}

void Population::pause(Agent agent) {
    if (!agent.is_paused()) {
        set_previous_turn(agent, previous_turn_of(agent));
        settle_clock(agent);
        agent.page->pace(agent.lane()).settled_at = now;
        stop_waiting(agent);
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

}  // namespace graft::detail
