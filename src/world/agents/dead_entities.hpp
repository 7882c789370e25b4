#pragma once

#include <vector>

#include "language/link/globals.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

/// Does what World::forget_entities() says. It calls the `serialize` functions of the game's value types.
void forget_dead_entities(std::vector<EntityId> entities, Population& population, const GlobalTable& globals);

}  // namespace graft::detail
