#pragma once

#include "language/lint/checks.hpp"

namespace graft::detail {

/// What the children of a node with a threshold come to. If `warns`, working that out also warns of those
/// that it never ticks.
[[nodiscard]] PossibleResults of_threshold(const LintedTree& tree, AllResults possible, NodeIndex parent,
                                           bool warns);

}  // namespace graft::detail
