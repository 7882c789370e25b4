#pragma once

#include <cstddef>

#include "engine/program/program.hpp"

namespace graft::detail {

/// Reserves an agent's header and entity. Keys come next, as they are declared.
void begin_layout(Program& program, std::size_t entity_size);

/// Places everything that nodes keep, and builds the fresh block. False if a block would pass 1 GiB.
[[nodiscard]] bool finish_layout(Program& program);

}  // namespace graft::detail
