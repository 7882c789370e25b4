#pragma once

#include <string>

#include "world/save/unpacker.hpp"

namespace graft::detail {

/// In format 1, each slot is a map, and the save of one agent has just that agent and its tree. This brings
/// `save`, which is all but those `slots`, to the current format, and returns their rows.
[[nodiscard]] std::string upgrade_from_format_1(Json& save, Unpacker slots);

}  // namespace graft::detail
