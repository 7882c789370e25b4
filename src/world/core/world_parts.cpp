#include "world/core/world_parts.hpp"

namespace graft::detail {

WorldParts::WorldParts(Host& host, const Catalog& catalog, std::size_t entity_size,
                       const WorldOptions& options)
    : library(catalog, entity_size, options),
      ticker(host, population, subscriptions),
      jobs(host, population, subscriptions),
      reporter(options, gate, jobs, observed_log) {}

PendingReset* WorldParts::reset_to_survive(Agent agent) {
    Job* const job = jobs.current();
    PendingReset* const reset = (job != nullptr ? job->resets : resets).find(agent);
    const Ticker& caller = current_ticker();
    return reset != nullptr && (caller.block != agent.block() || caller.is_resetting_itself()) ? reset
                                                                                               : nullptr;
}

void WorldParts::update_tree_pools() {
    population.update_tree_pools(library);
    run_counts.update();
    for (TreeIndex tree = 0; tree < population.tree_pools.size(); ++tree) {
        equip_tree_pool(tree);
    }
}

void WorldParts::update_tree_pool(TreeIndex tree) {
    population.update_tree_pool(library, tree);
    run_counts.update();
    equip_tree_pool(tree);
}

void WorldParts::equip_tree_pool(TreeIndex tree) {
    TreePool& tree_pool = population.tree_pools[tree];
    tree_pool.run_counter = run_counts.counter_of(tree);
    ticker.weights.reserve(tree_pool.program->widest_pick);
}

std::vector<Diagnostic> WorldParts::update_shared_keys(bool keeps_unclaimed) {
    return population.shared_keys.replace(library.globals().shared_keys(), keeps_unclaimed,
                                          population.groups.all());
}

void WorldParts::unload(std::span<const TreeIndex> trees) {
    library.unload(trees);
    for (const TreeIndex tree : trees) {
        subscriptions.forget_version(tree);
    }
    update_tree_pools();
    update_shared_keys(true);
    population.invalidate_snapshots();
}

}  // namespace graft::detail
