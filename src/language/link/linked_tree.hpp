#pragma once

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
};

}  // namespace graft::detail
