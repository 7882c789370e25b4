#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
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

    [[nodiscard]] bool names(Event event) const { return named_events.contains(Access::hash(event)); }
};

}  // namespace graft::detail
