#pragma once

#include <map>
#include <memory>
#include <vector>

#include <graft/reload_report.hpp>

#include "engine/migrate/migration.hpp"
#include "engine/program/execution.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

/// Moves the agents of the trees that a reload changes onto their new programs.
class AgentMigration {
public:
    explicit AgentMigration(Population& population);
    ~AgentMigration();

    /// Prepares to move the agents of one tree, unless it has done so already.
    void plan(TreeIndex tree, const std::shared_ptr<const Program>& next);
    [[nodiscard]] bool may_drop_nodes(Agent agent) const;
    /// Step one, in the old program, at which `run` points.
    void halt_dropped(Agent agent, Execution& run);
    /// Step two, for all agents. No block can be read meanwhile.
    void move_agents(Execution& run);
    /// Step three, which calls the game's `start` hooks.
    void start_wrappers(Execution& run);

    /// `global_losses` are the warnings that replacing the globals gave.
    void report(ReloadFacts& facts, std::vector<Diagnostic> global_losses) const;
    /// For each tree that changed, where its nodes went.
    [[nodiscard]] std::map<TreeIndex, std::vector<NodeIndex>> pairings() const;

    /// At the end, this gives up the old programs and the plans.
    [[nodiscard]] Leftovers take_leftovers();

private:
    struct TreeMove;

    Population& population_;
    Losses losses_;
    /// By tree; null for one that did not change.
    std::vector<std::unique_ptr<TreeMove>> moves_;
};

/// Migration::start_wrappers() for an agent that has been carried. It points `run` at the agent.
void start_wrappers_of(Agent agent, Population& population, const Migration& migration, Execution& run);

}  // namespace graft::detail
