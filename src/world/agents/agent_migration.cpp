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
    /// The node must outlive it.
    void add(const Node& node, std::size_t agents) {
        const auto [place, is_new] =
            places_.try_emplace({node.line, node.column, *node.file}, tallies_.size());
        (is_new ? tallies_.emplace_back(&node, 0) : tallies_[place->second]).second += agents;
    }

    [[nodiscard]] std::vector<ReloadedAction> list() const {
        std::vector<ReloadedAction> actions;
        actions.reserve(tallies_.size());
        for (const auto& [node, agents] : tallies_) {
            actions.push_back(Access::make<ReloadedAction>(node->info(), agents));
        }
        return actions;
    }

private:
    std::vector<std::pair<const Node*, std::size_t>> tallies_;
    std::map<std::tuple<int, int, std::string_view>, std::size_t> places_;
};

/// A move reads here and there in a block, and would wait for each step. Of a large one, this fetches the
/// start of the lasting part, and that of the running nodes' state.
void fetch_block(const std::byte* block, const BlockLayout& layout) {
    constexpr std::size_t most_lasting_bytes = 4096;
    constexpr std::size_t most_state_bytes = 1024;
    const auto fetch = [block](std::size_t begin, std::size_t end) {
        for (std::size_t offset = begin; offset < end; offset += cache_line) {
            prefetch(block + offset);
        }
    };
    const std::size_t state = layout.image.size();
    fetch(0, std::min(state, most_lasting_bytes));
    fetch(state, std::min(layout.size, state + most_state_bytes));
}

}  // namespace

/// One tree's part in a reload.
struct AgentMigration::TreeMove {
    TreeMove(const TreePool& current, std::shared_ptr<const Program> next, Losses& losses)
        : before(current.program),
          after(std::move(next)),
          migration(*before, *after, losses),
          agents_halted(before->nodes.size()) {}

    void carry(std::span<const Agent> agents, TreePool& tree_pool, Execution& run) {
        // Fresh memory is slow to touch, so the old pool stays if it will do.
        std::optional<BlockPool> new_pool;
        if (!tree_pool.pool.suits(after->layout)) {
            new_pool.emplace(after->layout);
        }
        run.use(*after);
        for (std::size_t index = 0; index < agents.size(); ++index) {
            if (constexpr std::size_t lead = 2; index + lead < agents.size()) {
                fetch_block(agents[index + lead].block(), before->layout);
            }
            run.block = (new_pool ? *new_pool : tree_pool.pool).allocate();
            migration.carry(agents[index].block(), run);
            tree_pool.pool.release(std::exchange(agents[index].slot().block, run.block));
        }
        tree_pool.program = after;
        if (new_pool) {
            tree_pool.pool = *std::move(new_pool);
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
    Migration migration;
    std::vector<std::size_t> agents_halted;
};

AgentMigration::AgentMigration(Population& population)
    : population_(population), moves_(population.tree_pools.size()) {}

void AgentMigration::plan(TreeIndex tree, const std::shared_ptr<const Program>& next) {
    if (!moves_[tree]) {
        moves_[tree] = std::make_unique<TreeMove>(population_.tree_pools[tree], next, losses_);
    }
}

Leftovers AgentMigration::take_leftovers() {
    Leftovers leftovers;
    for (std::unique_ptr<TreeMove>& move : moves_) {
        leftovers.add(std::move(move));
    }
    return leftovers;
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
    population_.invalidate_snapshots();
    // One tree at a time keeps its plan in the cache.
    std::vector<std::vector<Agent>> agents_by_tree(moves_.size());
    population_.agents.for_each([&](Agent agent) {
        if (moves_[agent.slot().tree]) {
            agents_by_tree[agent.slot().tree].push_back(agent);
        }
    });
    for (TreeIndex tree = 0; tree < moves_.size(); ++tree) {
        if (moves_[tree]) {
            moves_[tree]->carry(agents_by_tree[tree], population_.tree_pools[tree], run);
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
    NodeTally kept;
    NodeTally halted;
    NodeTally builtin_parents;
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
    facts.kept = kept.list();
    facts.halted = halted.list();
    facts.halted_builtin_parents = builtin_parents.list();
    facts.diagnostics =
        with_losses(losses_.warnings(), with_losses(std::move(global_losses), facts.diagnostics));
}

std::map<TreeIndex, std::vector<NodeIndex>> AgentMigration::pairings() const {
    std::map<TreeIndex, std::vector<NodeIndex>> pairings;
    for (TreeIndex tree = 0; tree < moves_.size(); ++tree) {
        if (moves_[tree]) {
            const Vector<NodeIndex>& counterparts = moves_[tree]->migration.pairing().counterparts;
            pairings[tree].assign(counterparts.begin(), counterparts.end());
        }
    }
    return pairings;
}

}  // namespace graft::detail
