#include "world/agents/agent_migration.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/prefetch.hpp"
#include "engine/migrate/migration.hpp"
#include "engine/program/block.hpp"

namespace graft::detail {
namespace {

/// Lists an action of a subtree once, however many callers it has.
class ActionList {
public:
    explicit ActionList(std::vector<ReloadedAction>& actions) : actions_(actions) {}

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
    TreeMove(const TreePool& current, std::shared_ptr<const Program> next)
        : before(current.program),
          after(std::move(next)),
          migration(*before, *after),
          agents_halted(before->nodes.size()) {
        if (!current.pool.suits(after->layout)) {
            new_pool.emplace(after->layout);
        }
    }

    /// Called before the halts.
    void count_dropped(std::byte* block) {
        for_each_running(*before, block, [&](NodeIndex node) {
            agents_halted[node] += migration.counterpart(node) == no_node ? 1U : 0U;
        });
    }

    void add_to(ActionList& kept_actions, ActionList& halted_actions) const {
        for (NodeIndex index = 0; index < before->nodes.size(); ++index) {
            if (before->nodes[index].type->kind != NodeKind::Action) {
                continue;
            }
            if (const std::size_t kept = migration.carried_running(index); kept > 0) {
                kept_actions.add(after->nodes[migration.counterpart(index)], kept);
            } else if (agents_halted[index] > 0) {
                halted_actions.add(before->nodes[index], agents_halted[index]);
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
        moves_[tree] = std::make_unique<TreeMove>(population.tree_pools[tree], program);
    }
}

AgentMigration::~AgentMigration() = default;

bool AgentMigration::may_drop_nodes(Agent agent) const {
    const TreeMove* move = moves_[agent.slot().tree].get();
    return move != nullptr && move->migration.drops_nodes();
}

void AgentMigration::halt_dropped(Agent agent, Execution& run) {
    TreeMove& move = *moves_[agent.slot().tree];
    move.count_dropped(agent.block());
    move.migration.halt_dropped(run);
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
            agent.wake();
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
}

void AgentMigration::report(ReloadFacts& facts) const {
    ActionList kept{facts.kept};
    ActionList halted{facts.halted};
    for (const auto& move : moves_) {
        if (move) {
            move->add_to(kept, halted);
        }
    }
}

std::map<TreeIndex, std::vector<NodeIndex>> AgentMigration::pairings() const {
    std::map<TreeIndex, std::vector<NodeIndex>> pairings;
    for (TreeIndex tree = 0; tree < moves_.size(); ++tree) {
        if (moves_[tree]) {
            pairings[tree] = moves_[tree]->migration.counterparts();
        }
    }
    return pairings;
}

}  // namespace graft::detail
