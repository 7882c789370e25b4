#pragma once

#include <cstddef>
#include <cstdint>

#include "world/agents/population.hpp"
#include "world/agents/ticker.hpp"
#include "world/core/call_gate.hpp"
#include "world/core/observer_list.hpp"
#include "world/core/parallel_jobs.hpp"
#include "world/core/pending_resets.hpp"
#include "world/core/reporter.hpp"
#include "world/core/unknown_events.hpp"
#include "world/library/tree_library.hpp"
#include "world/observe/run_counts.hpp"
#include "world/observe/subscriptions.hpp"

namespace graft::detail {

/// The parts of one world, wired together.
struct WorldParts {
    WorldParts(Host& host, const Catalog& catalog, std::size_t entity_size, const WorldOptions& options);

    /// Makes room for agents of the trees that the library has loaded.
    void update_tree_pools();
    /// The same, if the library has loaded just that one.
    void update_tree_pool(TreeIndex tree);
    /// Gives the groups the shared keys that the library's trees declare, as SharedKeys::replace() does.
    std::vector<Diagnostic> update_shared_keys(bool keeps_unclaimed);
    /// No agent runs these trees.
    void unload(std::span<const TreeIndex> trees);
    /// Returns the ticker that this thread uses.
    [[nodiscard]] Ticker& current_ticker() {
        Job* const job = jobs.current();
        return job != nullptr ? job->ticker : ticker;
    }

    /// Returns the pending reset that a write or an event for the agent must survive, if any. What the
    /// agent's own nodes do belongs to the run that the reset ends, unless one of them asked for it.
    [[nodiscard]] PendingReset* reset_to_survive(Agent agent);

    /// Calls `halt_nodes`, with the ticker pointing at the agent.
    template <class Halt>
    void visit(Agent agent, HaltReason reason, const Halt& halt_nodes) {
        if (subscriptions.has(agent.id())) {
            subscriptions.prepare(agent.slot().tree);
        }
        ticker.visit(agent, reason, halt_nodes);
    }

    TreeLibrary library;
    Subscriptions subscriptions{library};
    RunCounts run_counts{library};
    Population population;
    /// This ticker serves serial ticks, and all halts outside a tick.
    Ticker ticker;
    ParallelJobs jobs;
    CallGate gate{jobs};
    ObservedLog observed_log{subscriptions, ticker, jobs};
    Reporter reporter;
    ObserverList observers{subscriptions, reporter, observed_log};
    PendingResets resets;
    /// It is null until the game says which entity each agent is.
    IdOfEntity id_of_entity;
    UnknownEvents unknown_events{library, ticker, jobs, reporter};

private:
    void equip_tree_pool(TreeIndex tree);
};

}  // namespace graft::detail
