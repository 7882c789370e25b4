#pragma once

#include <graft/registry.hpp>

#include "level.hpp"

namespace demo {

/// The leaves and the service of guard.tree.json, as graft.nodes.json lists them. They refer to `intruder`.
[[nodiscard]] graft::Registry<Guard*> guard_nodes(const Intruder& intruder);

}  // namespace demo
