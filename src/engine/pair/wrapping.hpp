#pragma once

#include <cstdint>
#include <vector>

#include "engine/pair/tree_version.hpp"

namespace graft::detail {

/// How many parents one edit can put around a node, or take away.
inline constexpr std::uint32_t deepest_wrapping = 8;

/// An old node that may have been wrapped in new parents, or unwrapped from old ones.
struct Wrapping {
    NodePair pair;
    /// The places, in two lists of siblings, of those nodes or of their outermost wrappers.
    std::uint32_t old_place;
    std::uint32_t new_place;
    /// If not, it was unwrapped.
    bool is_wrapped;
};

/// How far below the nodes of each list to look.
struct WrappingDepths {
    std::uint32_t before;
    std::uint32_t after;
};

/// Returns groups, each of which reads one member of a list as only a wrapper. A node counts if it is
/// unchanged, has its id, or is more alike than not.
[[nodiscard]] std::vector<std::vector<Wrapping>> find_wrappings(TreeComparison& trees,
                                                                const NodeList& old_list,
                                                                const NodeList& new_list,
                                                                WrappingDepths depths);

}  // namespace graft::detail
