#pragma once

#include "engine/program/program.hpp"

namespace graft::detail {

/// Writes the code of a program whose nodes are laid out.
void lower(Program& program);

}  // namespace graft::detail
