// The fields of a running node's entry in a save that say how it sleeps.
#pragma once

#include <graft/detail/sleep.hpp>

#include "language/schema/value_json.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

/// Adds one map.
void write_sleep(const Sleep& sleep, Packer& entry);

[[nodiscard]] Sleep read_sleep(SavedValue entry);

}  // namespace graft::detail
