#include "engine/pair/pairing.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "engine/pair/reading.hpp"

namespace graft::detail {

namespace {

/// Writes the best reading of an edit down, and then looks for the nodes that moved.
class PairingBuilder {
public:
    PairingBuilder(const Vector<Node>& old_nodes, const Vector<Node>& new_nodes)
        : trees_(old_nodes, new_nodes),
          reader_(trees_),
          pairing_{Vector<Fate>(old_nodes.size(), Fate::Dropped),
                   Vector<NodeIndex>(old_nodes.size(), no_node), Vector<bool>(new_nodes.size())},
          is_taken_(new_nodes.size()) {}

    Pairing build() {
        join_all(reader_.read_roots(), {no_node, no_node}, Fate::Kept);
        for (NodeIndex index = 0; index < pairing_.fates.size(); ++index) {
            if (const NodeIndex found = find_moved(index); found != no_node) {
                join({index, found}, Fate::Moved);
            }
        }
        return std::move(pairing_);
    }

private:
    [[nodiscard]] NodeIndex find_moved(NodeIndex old_node) const {
        const std::string& id = trees_.before[old_node].identity.id;
        const NodeIndex caller = trees_.before.caller_of(old_node);
        if (id.empty() || (caller != no_node && pairing_.counterparts[caller] == no_node)) {
            return no_node;
        }
        if (caller != no_node &&
            trees_.before[caller].mounted != trees_.after[pairing_.counterparts[caller]].mounted) {
            return no_node;
        }
        return trees_.after.find_id(caller == no_node ? no_node : pairing_.counterparts[caller], id);
    }

    void join_all(const Reading& reading, NodePair parents, Fate fate) {
        for (const NodePair pair : reading.pairs) {
            join(pair, fate);
            if (fate == Fate::Kept) {
                note_wrappers(pair, parents);
            }
        }
    }

    void note_wrappers(NodePair pair, NodePair kept_parents) {
        for (NodeIndex above = trees_.before[pair.before].parent; above != kept_parents.before;
             above = trees_.before[above].parent) {
            pairing_.fates[above] = Fate::Unwrapped;
            pairing_.has_wrapping = true;
        }
        for (NodeIndex above = trees_.after[pair.after].parent; above != kept_parents.after;
             above = trees_.after[above].parent) {
            pairing_.wrappers[above] = true;
            pairing_.has_wrapping = true;
        }
    }

    void join(NodePair pair, Fate fate) {
        const Node& old_node = trees_.before[pair.before];
        const Node& new_node = trees_.after[pair.after];
        if (pairing_.counterparts[pair.before] != no_node || is_taken_[pair.after] ||
            old_node.type != new_node.type) {
            return;
        }
        pairing_.counterparts[pair.before] = pair.after;
        is_taken_[pair.after] = true;
        // What runs below a wrapper that moved away still goes on.
        if (pairing_.fates[pair.before] == Fate::Dropped) {
            pairing_.fates[pair.before] = fate;
        }
        if (trees_.are_identical(pair)) {
            join_in_order(old_node.services, new_node.services, fate);
            join_in_order(old_node.children, new_node.children, fate);
        } else if (trees_.before.size_of(pair.before) > 1 && trees_.after.size_of(pair.after) > 1) {
            join_all(reader_.read_below(pair), pair, fate);
        }
    }

    /// A save's hashes may lie, so nothing that the engine relies on is taken from them.
    void join_in_order(const NodeList& old_list, const NodeList& new_list, Fate fate) {
        for (std::size_t rank = 0; rank < std::min(old_list.size(), new_list.size()); ++rank) {
            if (trees_.before[old_list[rank]].identity.label == trees_.after[new_list[rank]].identity.label) {
                join({old_list[rank], new_list[rank]}, fate);
            }
        }
    }

    TreeComparison trees_;
    EditReader reader_;
    Pairing pairing_;
    std::vector<bool> is_taken_;
};

}  // namespace

NodeIndex Pairing::with_wrappers(const Vector<Node>& new_nodes, NodeIndex node) const {
    while (new_nodes[node].parent != no_node && wrappers[new_nodes[node].parent]) {
        node = new_nodes[node].parent;
    }
    return node;
}

Pairing pair_nodes(const Vector<Node>& old_nodes, const Vector<Node>& new_nodes) {
    return PairingBuilder{old_nodes, new_nodes}.build();
}

}  // namespace graft::detail
