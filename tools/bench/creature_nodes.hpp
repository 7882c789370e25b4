#pragma once

#include <graft/registry.hpp>

#include "leaves.hpp"

namespace bench {

/// The leaves, registered as a game would register them.
[[nodiscard]] graft::Registry<Creature*> creature_registry();

}  // namespace bench
