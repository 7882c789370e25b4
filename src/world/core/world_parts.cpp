#include "world/core/world_parts.hpp"

namespace graft::detail {

WorldParts::WorldParts(Host& host, const Catalog& catalog, std::size_t entity_size,
                       const WorldOptions& options)
    : library(catalog, entity_size, options),
      ticker(host, population, subscriptions),
      jobs(host, population, subscriptions),
      reporter(options, gate, jobs) {}

PendingReset* WorldParts::reset_to_survive(Agent agent) {
    Job* const job = jobs.current();
    PendingReset* const reset = (job != nullptr ? job->resets : resets).find(agent);
    const Ticker& caller = job != nullptr ? job->ticker : ticker;
    return reset != nullptr && (caller.block != agent.block() || caller.is_resetting_itself()) ? reset
                                                                                               : nullptr;
}

void WorldParts::update_tree_pools() {
    population.update_tree_pools(library);
    for (const TreePool& tree_pool : population.tree_pools) {
        ticker.weights.reserve(tree_pool.program->widest_pick);
    }
}

}  // namespace graft::detail
