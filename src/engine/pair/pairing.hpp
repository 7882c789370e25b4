#pragma once

#include <cstdint>
#include <vector>

#include "base/containers.hpp"
#include "language/link/node.hpp"

namespace graft::detail {

/// What an edit did to a node of the old tree.
enum class Fate : std::uint8_t {
    Dropped,
    /// It is gone, but a node that it wrapped is kept.
    Unwrapped,
    /// It went elsewhere in its file, with its id or inside a node that did. It keeps only what outlasts a
    /// run.
    Moved,
    Kept,
};

/// Which nodes of two versions of a tree are the same.
struct Pairing {
    /// By old node.
    Vector<Fate> fates;
    /// By old node: the new one, if it was kept or moved; else no_node.
    Vector<NodeIndex> counterparts;
    /// By new node: whether it is a new parent around a kept node.
    Vector<bool> wrappers;
    /// Whether any node was wrapped or unwrapped.
    bool has_wrapping = false;

    [[nodiscard]] bool is_kept(NodeIndex old_node) const { return fates[old_node] == Fate::Kept; }
    /// The outermost new parent that wraps the new node, or else that node.
    [[nodiscard]] NodeIndex with_wrappers(const Vector<Node>& new_nodes, NodeIndex node) const;
};

[[nodiscard]] Pairing pair_nodes(const Vector<Node>& old_nodes, const Vector<Node>& new_nodes);

}  // namespace graft::detail
