#pragma once

#include <cstdint>

#include "language/link/globals.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

/// Made from values, never from raw bytes, so that padding, addresses and who is asleep do not count.
[[nodiscard]] std::uint64_t hash_state(const Population& population, const GlobalTable& globals);

}  // namespace graft::detail
