#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "language/link/node.hpp"

namespace graft::detail {

/// A node of the old tree, and one of the new.
struct NodePair {
    NodeIndex before;
    NodeIndex after;
};

using NodeList = Vector<NodeIndex>;

/// The old or the new tree, with what pairing often asks of it.
class TreeVersion {
public:
    /// The nodes must outlive it.
    explicit TreeVersion(const Vector<Node>& nodes);

    [[nodiscard]] const Node& operator[](NodeIndex index) const { return nodes_[index]; }
    /// The node and all below it.
    [[nodiscard]] std::uint32_t size_of(NodeIndex index) const { return nodes_[index].end - index; }
    /// It covers the files of subtrees too. It differs between runs, so nothing may be ordered by it.
    [[nodiscard]] std::uint64_t deep_hash(NodeIndex index) const { return deep_hashes_[index]; }
    /// The SubTree whose file holds the node; no_node in the top file.
    [[nodiscard]] NodeIndex caller_of(NodeIndex index) const { return callers_[index]; }
    /// In that caller's use of its file; no_node if there is none.
    [[nodiscard]] NodeIndex find_id(NodeIndex caller, std::string_view id) const;
    /// Whether it is a decorator, a sequence or a selector.
    [[nodiscard]] bool can_wrap(NodeIndex index) const;

private:
    const Vector<Node>& nodes_;
    std::vector<std::uint64_t> deep_hashes_;
    std::vector<NodeIndex> callers_;
    std::map<std::pair<NodeIndex, std::string_view>, NodeIndex> ids_;
};

/// Two versions of a tree, and how much more work their comparison may spend on being thorough.
class TreeComparison {
public:
    TreeComparison(const Vector<Node>& old_nodes, const Vector<Node>& new_nodes);

    [[nodiscard]] bool can_pair(NodePair pair) const;
    [[nodiscard]] bool have_one_id(NodePair pair) const;
    /// As JSON values.
    [[nodiscard]] bool are_equal(NodePair pair) const {
        return before[pair.before].identity.fingerprint == after[pair.after].identity.fingerprint;
    }
    /// The files of subtrees included.
    [[nodiscard]] bool are_identical(NodePair pair) const {
        return before.deep_hash(pair.before) == after.deep_hash(pair.after);
    }

    /// A step is a visit to one node.
    void spend(std::size_t steps) { steps_left_ -= static_cast<std::int64_t>(steps); }
    /// Once it is false, the rest of the work must be linear in the trees' size.
    [[nodiscard]] bool can_be_thorough() const { return steps_left_ > 0; }

    TreeVersion before;
    TreeVersion after;

private:
    std::int64_t steps_left_;
};

/// Whether `other` has a node with this one's id and type, in the file of `other_place`. If so, this one
/// pairs with nothing else.
[[nodiscard]] bool has_namesake(const Node& node, const TreeVersion& other, NodeIndex other_place);

}  // namespace graft::detail
