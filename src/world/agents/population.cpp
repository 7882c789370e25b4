#include "world/agents/population.hpp"

#include <algorithm>
#include <cstring>

#include "base/generator.hpp"
#include "engine/program/block.hpp"
#include "engine/program/routine.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t least_removals_to_trim = 1024;

}  // namespace

void Population::update_tree_pools(const TreeLibrary& library) {
    has_mount_sites = false;
    for (TreeIndex tree = 0; tree < library.size(); ++tree) {
        update_tree_pool(library, tree);
    }
}

void Population::update_tree_pool(const TreeLibrary& library, TreeIndex tree) {
    if (tree == tree_pools.size()) {
        tree_pools.emplace_back(library.program(tree));
    } else if (tree_pools[tree].program != library.program(tree)) {
        tree_pools[tree] = TreePool{library.program(tree)};
    }
    has_mount_sites = has_mount_sites || !library.program(tree)->mount_sites.empty();
}

void Population::trim() {
    // Waiting for many removals spreads the cost of a look at every page and tree.
    if (removals < std::max<std::size_t>(agents.slot_count() / 4, least_removals_to_trim) ||
        layout_token.use_count() > 1) {
        return;
    }
    removals = 0;
    for (TreePool& tree_pool : tree_pools) {
        tree_pool.pool.trim();
    }
    for (std::size_t page = 0; page < agents.page_count(); ++page) {
        agents.page(page).trim();
    }
}

bool Population::has_objects() const {
    return std::ranges::any_of(
        tree_pools, [](const TreePool& tree_pool) { return tree_pool.program->layout.has_objects(); });
}

std::size_t Population::bytes_to_add(TreeIndex tree, GroupId group) const {
    const bool has_group = group != GroupId::None || tree_pools[tree].program->uses_group;
    return tree_pools[tree].pool.bytes_to_add() + agents.bytes_to_add(tree) + entities.bytes_to_add() +
           (has_group ? groups.bytes_to_join(agents.slot_count(), group) : 0);
}

Agent Population::add(TreeIndex tree, std::span<const std::byte> entity, const SpawnOptions& options) {
    const Program& program = *tree_pools[tree].program;
    BlockPool& pool = tree_pools[tree].pool;
    const bool has_group = options.group != GroupId::None || program.uses_group;
    const bool has_room =
        !has_group && pool.has_room() && agents.has_room(tree) && entities.bytes_to_add() == 0;
    if (!has_room && !MemoryCheck{}.passes(bytes_to_add(tree, options.group))) {
        return {};
    }
    std::byte* const block = pool.allocate();
    ::new (block) BlockHeader{};
    std::memcpy(block + entity_offset, entity.data(), entity.size());
    construct_lasting(program, block);

    const Agent agent = agents.add(block, tree);
    header_of(block).generator = options.seed ? *options.seed : combine(0, agents.stable_id(agent));
    if (options.group != GroupId::None) {
        groups.join(agent.index, options.group);
    }
    if (has_group) {
        equip(agent);
    }
    agent.ask_for_mounting();
    entities.add(agent);
    return agent;
}

void Population::equip(Agent agent) {
    agent.ask_for_mounting();
    const Program& program = program_of(agent);
    if (!program.uses_group) {
        stop_waiting(agent);
        return;
    }
    if (groups.of(agent.index) == nullptr) {
        groups.join(agent.index, GroupId::None);
    }
    groups.make_room(agent.index,
                     {program.place_takers, program.group_pausers, shared_keys.declarations().size()});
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

bool Population::note_global_change(const KeyRef& global) {
    const bool is_awaited = (awaited_globals.load(std::memory_order_relaxed) & global.input()) != 0;
    if (is_awaited) {
        global_changes.note(global.input());
    }
    return is_awaited;
}

bool Population::is_news_to(Agent agent, const KeyRef& key, const void* value) const {
    const std::uint32_t routine = program_of(agent).layout.routine;
    return routine == 0 || ((object_at<Routine>(agent.block(), routine).reads & key.input()) != 0 &&
                            key.is_changed_by(value, key.address(agent.block()), agent.block()));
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
    broadcasts.cancel(agent);
    ++removals;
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
    std::swap(broadcasts, other.broadcasts);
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
        broadcasts.deliver_to(agent);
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
