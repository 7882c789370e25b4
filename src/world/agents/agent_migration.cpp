#include "world/agents/agent_migration.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/prefetch.hpp"
#include "engine/program/block.hpp"

namespace graft::detail {
namespace {

/// Lists a node of a subtree once, however many callers it has.
class NodeTally {
public:
    explicit NodeTally(std::vector<ReloadedAction>& actions) : actions_(actions) {}

    void add(const Node& node, std::size_t agents) {
        const auto [place, is_new] = places_.try_emplace(to_string(node.location()), actions_.size());
        if (is_new) {
            actions_.push_back(Access::make<ReloadedAction>(node.info(), agents));
        } else {
            ReloadedAction& listed = actions_[place->second];
            listed = Access::make<ReloadedAction>(node.info(), listed.agent_count() + agents);
        }
    }

private:
    std::vector<ReloadedAction>& actions_;
    std::map<std::string, std::size_t> places_;
};

/// A move follows the header to the running nodes' state, and would wait for each step. The lasting part
/// between them is read straight through, which the processor foresees by itself.
void fetch_a_later_block(Agent agent, const Population& population) {
    constexpr std::uint32_t lead = 4;
    constexpr std::size_t most_bytes = 1024;
    if (agent.index + lead >= population.agents.slot_count()) {
        return;
    }
    if (const Agent later = population.agents.at(agent.index + lead); later.block() != nullptr) {
        const BlockLayout& layout = population.program_of(later).layout;
        prefetch(later.block());
        const std::size_t end = std::min(layout.size, layout.image.size() + most_bytes);
        for (std::size_t offset = layout.image.size(); offset < end; offset += cache_line) {
            prefetch(later.block() + offset);
        }
    }
}

}  // namespace

/// One tree's part in a reload.
struct AgentMigration::TreeMove {
    TreeMove(const TreePool& current, std::shared_ptr<const Program> next, Losses& losses)
        : before(current.program),
          after(std::move(next)),
          migration(*before, *after, losses),
          agents_halted(before->nodes.size()) {
        if (!current.pool.suits(after->layout)) {
            new_pool.emplace(after->layout);
        }
    }

    void list_kept_actions(NodeTally& list) const {
        for (NodeIndex index = 0; index < before->nodes.size(); ++index) {
            const std::size_t agents = migration.carried_running(index);
            if (agents > 0 && before->nodes[index].type->kind == NodeKind::Action) {
                list.add(after->nodes[migration.pairing().counterparts[index]], agents);
            }
        }
    }

    void list_halted(Listing wanted, NodeTally& list) const {
        for (NodeIndex index = 0; index < before->nodes.size(); ++index) {
            if (agents_halted[index] > 0 && listing_of(*before->nodes[index].type) == wanted) {
                list.add(before->nodes[index], agents_halted[index]);
            }
        }
    }

    std::shared_ptr<const Program> before;
    std::shared_ptr<const Program> after;
    /// Fresh memory is slow to touch, so the old pool stays if it will do.
    std::optional<BlockPool> new_pool;
    Migration migration;
    std::vector<std::size_t> agents_halted;
};

AgentMigration::AgentMigration(Population& population, const Revision& revision)
    : population_(population), moves_(population.tree_pools.size()) {
    for (const auto& [tree, program] : revision.programs) {
        moves_[tree] = std::make_unique<TreeMove>(population.tree_pools[tree], program, losses_);
    }
}

AgentMigration::~AgentMigration() = default;

bool AgentMigration::may_drop_nodes(Agent agent) const {
    const TreeMove* move = moves_[agent.slot().tree].get();
    return move != nullptr && move->migration.may_stop_nodes();
}

void AgentMigration::halt_dropped(Agent agent, Execution& run) {
    TreeMove& move = *moves_[agent.slot().tree];
    move.migration.prune(agent.block(), &run, [&](NodeIndex node) { ++move.agents_halted[node]; });
}

void AgentMigration::move_agents(Execution& run) {
    population_.layout_token = std::make_shared<bool>();
    population_.agents.for_each([&](Agent agent) {
        if (TreeMove* move = moves_[agent.slot().tree].get()) {
            BlockPool& old_pool = population_.tree_pools[agent.slot().tree].pool;
            fetch_a_later_block(agent, population_);
            run.use(*move->after);
            run.block = (move->new_pool ? *move->new_pool : old_pool).allocate();
            move->migration.carry(agent.block(), run);
            old_pool.release(std::exchange(agent.slot().block, run.block));
        }
    });
    for (TreeIndex tree = 0; tree < moves_.size(); ++tree) {
        if (TreeMove* move = moves_[tree].get()) {
            TreePool& tree_pool = population_.tree_pools[tree];
            tree_pool.program = move->after;
            if (move->new_pool) {
                tree_pool.pool = *std::move(move->new_pool);
            }
        }
    }
    population_.agents.for_each([&](Agent agent) {
        if (const TreeMove* move = moves_[agent.slot().tree].get()) {
            population_.follow_migration(agent, move->migration.pairing().counterparts);
        }
    });
}

void start_wrappers_of(Agent agent, Population& population, const Migration& migration, Execution& run) {
    population.settle_clock(agent);
    run.use(population.program_of(agent));
    run.block = agent.block();
    run.world_time = population.now;
    run.dt = {};
    migration.start_wrappers(run);
}

void AgentMigration::start_wrappers(Execution& run) {
    const auto has_wrapping = [](const std::unique_ptr<TreeMove>& move) {
        return move && move->migration.pairing().has_wrapping;
    };
    if (std::ranges::any_of(moves_, has_wrapping)) {
        population_.agents.for_each([&](Agent agent) {
            if (const std::unique_ptr<TreeMove>& move = moves_[agent.slot().tree]; has_wrapping(move)) {
                start_wrappers_of(agent, population_, move->migration, run);
            }
        });
    }
}

void AgentMigration::report(ReloadFacts& facts, std::vector<Diagnostic> global_losses) const {
    NodeTally kept{facts.kept};
    NodeTally halted{facts.halted};
    NodeTally builtin_parents{facts.halted_builtin_parents};
    for (const auto& move : moves_) {
        if (move) {
            move->list_kept_actions(kept);
            move->list_halted(Listing::Action, halted);
            move->list_halted(Listing::BuiltinParent, builtin_parents);
        }
    }
    for (const auto& move : moves_) {
        if (move) {
            move->list_halted(Listing::GameParent, halted);
        }
    }
    facts.diagnostics =
        with_losses(losses_.warnings(), with_losses(std::move(global_losses), facts.diagnostics));
}

std::map<TreeIndex, std::vector<NodeIndex>> AgentMigration::pairings() const {
    std::map<TreeIndex, std::vector<NodeIndex>> pairings;
    for (TreeIndex tree = 0; tree < moves_.size(); ++tree) {
        if (moves_[tree]) {
            pairings[tree] = moves_[tree]->migration.pairing().counterparts;
        }
    }
    return pairings;
}

}  // namespace graft::detail
