#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "language/expr/term.hpp"
#include "language/link/keys.hpp"
#include "language/link/node.hpp"

namespace graft::detail {

/// A tree with a copy of each subtree wherever it is used, and with every name resolved.
struct LinkedTree {
    /// In tree order, the root first.
    std::vector<Node> nodes;
    KeyTable keys;
    TermPool terms;
    std::set<std::string> files;
    /// The events that its nodes and transitions react to, by their hashes.
    std::map<std::uint64_t, std::string> named_events;
    /// Each pair is an event's hash and a node that names it. They are sorted.
    std::vector<std::pair<std::uint64_t, NodeIndex>> event_readers;

    /// Whether `inner` is `outer`, or below it.
    [[nodiscard]] bool encloses(NodeIndex outer, NodeIndex inner) const {
        return outer <= inner && inner < nodes[outer].end;
    }
    [[nodiscard]] bool names(Event event) const { return named_events.contains(Access::hash(event)); }
    /// Whether that node, or one below it, names the event.
    [[nodiscard]] bool names(Event event, NodeIndex node) const {
        const auto first = std::ranges::lower_bound(event_readers, std::pair{Access::hash(event), node});
        return first != event_readers.end() && first->first == Access::hash(event) &&
               encloses(node, first->second);
    }
};

}  // namespace graft::detail
