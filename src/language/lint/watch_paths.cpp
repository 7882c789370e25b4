#include "language/lint/watch_paths.hpp"

namespace graft::detail {

std::vector<WatchPath> find_watch_paths(const LintedTree& tree, std::span<const PossibleResults> possible) {
    std::vector<WatchPath> paths(tree.size());
    for (NodeIndex index = 1; index < tree.size(); ++index) {
        const Node& node = tree.node(index);
        const Node& parent = tree.node(node.parent);
        const bool passes_on = parent.type->kind == NodeKind::Decorator || parent.is_predicate ||
                               (parent.type->is_selector() && parent.abort.lower_priority) ||
                               node.rank < parent.guard_length;
        WatchPath& path = paths[index];
        path = passes_on ? paths[node.parent] : WatchPath{.top = index};
        if (path.subtree == no_node && parent.is_subtree()) {
            path.subtree = node.parent;
        }
        // During a commitment, even a plain selector comes back to a forced guard.
        const bool watches =
            parent.type->traits.watches_guards || (node.leads_to_forced && parent.type->is_selector());
        path.is_watched = path.is_watched || (watches && possible[index].precedes_runner);
    }
    return paths;
}

}  // namespace graft::detail
