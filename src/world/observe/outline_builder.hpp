#pragma once

#include <graft/outline.hpp>

#include "world/library/tree_library.hpp"

namespace graft::detail {

/// Programs keep no text, so this reads the tree's files again, as the library accepted them.
[[nodiscard]] Outline build_outline(TreeLibrary& library, TreeIndex tree);

}  // namespace graft::detail
