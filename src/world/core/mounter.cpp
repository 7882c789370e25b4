#include "world/core/mounter.hpp"

#include <utility>

#include "base/float_mode.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

/// A game may make up any number of paths that do not load.
constexpr std::size_t most_switches = 4096;

}  // namespace

void Mounter::mount_all() {
    const CallGate::Scope halting{world_.gate, Phase::Halting};
    const AgentTable& agents = world_.population.agents;
    for (std::uint32_t index = 0; index < agents.page_count(); ++index) {
        AgentPage& page = agents.page(index);
        for_each_lane(page.needs_mounting & page.active, [&](unsigned lane) {
            page.needs_mounting &= ~lane_bit(lane);
            mount(agents.at((index * lanes_per_page) + lane));
        });
    }
}

void Mounter::forget_failures() {
    if (std::erase_if(switches_, [](const auto& entry) { return !entry.second.to; }) > 0) {
        world_.population.ask_all_for_mounting();
    }
}

void Mounter::forget() {
    switches_.clear();
    losses_ = {};
    world_.population.ask_all_for_mounting();
}

void Mounter::mount(Agent agent) {
    // A change at one site leaves the ranks of those before it alone.
    for (std::size_t rank = 0; rank < world_.population.program_of(agent).mount_sites.size(); ++rank) {
        if (switches_.size() > most_switches) {
            switches_.clear();
        }
        mount_at(agent, rank);
    }
}

void Mounter::mount_at(Agent agent, std::size_t rank) {
    const auto site_node = [&]() -> const Node& {
        const Program& program = world_.population.program_of(agent);
        return program.nodes[program.mount_sites[rank]];
    };
    const Node& node = site_node();
    const TreePath& in_key = *static_cast<const TreePath*>(
        value_of_key(*node.site->key, agent.block(), world_.population.groups.of(agent.index)));
    if (in_key.path == node.mounted &&
        in_key == *static_cast<const TreePath*>(node.site->tried->address(agent.block()))) {
        return;
    }
    // The key moves with the block, and a halt may write to it.
    const TreePath wanted = in_key;
    Switch* way = &find_switch(agent.slot().tree, *node.site, wanted.path);
    if (!way->to) {
        world_.reporter.report_node(node, agent.id(), Notice::CannotMount,
                                    "cannot run the tree " + in_quotes(wanted.path) + ": " + way->reason,
                                    wanted.path);
        way = &find_switch(agent.slot().tree, *node.site, "");
    }
    if (way->to && way->migration) {
        move(agent, *way->to, *way->migration);
    }
    site_node().site->tried->write(agent.block(), &wanted);
    agent.wake();
}

Mounter::Switch& Mounter::find_switch(TreeIndex from, const MountSite& site, const std::string& path) {
    if (const auto known = switches_.find(std::tie(from, site.address, path)); known != switches_.end()) {
        return known->second;
    }
    Switch way;
    TreeLibrary::Loaded loaded;
    in_default_float_mode([&] {
        loaded = world_.library.with_mount(from, site.address, path);
        if (loaded.tree && loaded.tree != from) {
            way.migration = std::make_unique<Migration>(*world_.library.program(from),
                                                        *world_.library.program(*loaded.tree), losses_);
        }
    });
    way.to = loaded.tree;
    world_.update_tree_pools();
    for (const Diagnostic& diagnostic : with_losses(world_.update_shared_keys(true), loaded.diagnostics)) {
        if (diagnostic.severity() == Severity::Error) {
            way.reason = way.reason + (way.reason.empty() ? "" : "\n") + diagnostic.to_string();
        } else if (way.to) {
            world_.reporter.write(LogLevel::Warning, diagnostic.to_string());
        }
    }
    return switches_.emplace(std::tuple{from, site.address, path}, std::move(way)).first->second;
}

void Mounter::move(Agent agent, TreeIndex to, Migration& migration) {
    Population& population = world_.population;
    world_.visit(agent, HaltReason::Replaced,
                 [&] { migration.prune(agent.block(), &world_.ticker, [](NodeIndex /*node*/) {}); });
    population.broadcasts.deliver_to(agent);
    {
        const CallGate::Scope moving{world_.gate, Phase::Moving};
        world_.ticker.use(*population.tree_pools[to].program);
        world_.ticker.block = population.tree_pools[to].pool.allocate();
        in_default_float_mode([&] { migration.carry(agent.block(), world_.ticker); });
        population.tree_pools[agent.slot().tree].pool.release(
            std::exchange(agent.slot().block, world_.ticker.block));
        population.agents.set_tree(agent, to);
        world_.ticker.point_at_nobody();
    }
    population.follow_migration(agent, migration.pairing().counterparts);
    world_.observers.deliver_traces(world_.ticker);
    world_.observers.tell_of_outline(agent.id(), migration.pairing().counterparts);
}

}  // namespace graft::detail
