// How alike two nodes are. A node's features are the types, ids and settings of itself and of all below it.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/pair/tree_version.hpp"

namespace graft::detail {

/// Two nodes that can pair.
struct Resemblance {
    /// Places in the lists that were compared.
    std::uint32_t old_place;
    std::uint32_t new_place;
    std::uint32_t shared_features;
    /// From 0 to `most_alike`.
    std::uint32_t likeness;

    static constexpr std::uint32_t most_alike = 1U << 24U;
};

/// For each old node, the new ones that are most like it. In long lists a feature that many nodes have is
/// compared only between those that stand at about the same place among them.
[[nodiscard]] std::vector<Resemblance> find_resemblances(TreeComparison& trees, const NodeList& old_list,
                                                         const NodeList& new_list);

}  // namespace graft::detail
