#pragma once

#include <span>
#include <vector>

#include "language/lint/possible_results.hpp"

namespace graft::detail {

/// How a watch gets to a node.
struct WatchPath {
    /// The highest node whose watching would watch this one, or tick it as part of a guard.
    NodeIndex top = 0;
    /// The highest SubTree on the way down from there.
    NodeIndex subtree = no_node;
    /// Whether any selector ever does that.
    bool is_watched = false;
};

/// One for each node.
[[nodiscard]] std::vector<WatchPath> find_watch_paths(const LintedTree& tree,
                                                      std::span<const PossibleResults> possible);

}  // namespace graft::detail
