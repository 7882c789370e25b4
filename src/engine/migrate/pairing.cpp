#include "engine/migrate/pairing.hpp"

#include <deque>
#include <map>
#include <string_view>
#include <tuple>

namespace graft::detail {

namespace {

bool can_pair(const Node& old_node, const Node& new_node) {
    const NodeIdentity& before = old_node.identity;
    const NodeIdentity& after = new_node.identity;
    return old_node.type == new_node.type && before.subtree == after.subtree &&
           (before.id.empty() || after.id.empty() || before.id == after.id);
}

/// Pairs the children, or the services, of one kept node.
class SiblingPairing {
public:
    SiblingPairing(const std::vector<Node>& old_nodes, const std::vector<Node>& new_nodes,
                   std::vector<NodeIndex>& counterparts, std::vector<bool>& taken)
        : old_nodes_(old_nodes), new_nodes_(new_nodes), counterparts_(counterparts), taken_(taken) {}

    void pair(const std::vector<NodeIndex>& old_list, const std::vector<NodeIndex>& new_list) {
        if (old_list.empty() || new_list.empty()) {
            return;
        }
        old_left_.assign(old_list.begin(), old_list.end());
        new_left_.assign(new_list.begin(), new_list.end());
        if (!old_nodes_[old_list.front()].identity.label.empty()) {
            pair_by([](const Node& node) {
                return std::pair{node.is_state(), std::string_view{node.identity.label}};
            });
            return;
        }
        pair_by([](const Node& node) { return std::string_view{node.identity.id}; }, std::string_view{});
        pair_equal_ends();
        pair_by([](const Node& node) { return node.identity.fingerprint; });
        pair_by_type();
    }

private:
    bool join(NodeIndex old_index, NodeIndex new_index) {
        if (!can_pair(old_nodes_[old_index], new_nodes_[new_index])) {
            return false;
        }
        counterparts_[old_index] = new_index;
        taken_[new_index] = true;
        return true;
    }

    void drop_paired() {
        std::erase_if(old_left_, [&](NodeIndex index) { return counterparts_[index] != no_node; });
        std::erase_if(new_left_, [&](NodeIndex index) { return taken_[index]; });
    }

    /// Each old one, in order, with the first new one that has the same key, unless that key is `ignored`.
    template <class KeyOf, class... Ignored>
    void pair_by(const KeyOf& key_of, const Ignored&... ignored) {
        std::multimap<decltype(key_of(new_nodes_[0])), NodeIndex> candidates;
        for (const NodeIndex index : new_left_) {
            if (const auto key = key_of(new_nodes_[index]); ((key != ignored) && ...)) {
                candidates.emplace(key, index);
            }
        }
        for (const NodeIndex index : old_left_) {
            const auto key = key_of(old_nodes_[index]);
            if (const auto first = candidates.lower_bound(key);
                first != candidates.end() && first->first == key && join(index, first->second)) {
                candidates.erase(first);
            }
        }
        drop_paired();
    }

    void pair_equal_ends() {
        const auto join_equal = [&](NodeIndex old_index, NodeIndex new_index) {
            return old_nodes_[old_index].identity.fingerprint == new_nodes_[new_index].identity.fingerprint &&
                   join(old_index, new_index);
        };
        while (!old_left_.empty() && !new_left_.empty() && join_equal(old_left_.front(), new_left_.front())) {
            old_left_.pop_front();
            new_left_.pop_front();
        }
        while (!old_left_.empty() && !new_left_.empty() && join_equal(old_left_.back(), new_left_.back())) {
            old_left_.pop_back();
            new_left_.pop_back();
        }
    }

    /// An old node with an id can by now pair only with a new one that has none.
    void pair_by_type() {
        using Key = std::tuple<const NodeType*, std::string_view, bool>;
        const auto key_of = [](const Node& node, bool without_id) {
            return Key{node.type, node.identity.subtree, without_id};
        };
        std::multimap<Key, NodeIndex> candidates;
        for (const NodeIndex index : new_left_) {
            candidates.emplace(key_of(new_nodes_[index], false), index);
            if (new_nodes_[index].identity.id.empty()) {
                candidates.emplace(key_of(new_nodes_[index], true), index);
            }
        }
        for (const NodeIndex index : old_left_) {
            const Key key = key_of(old_nodes_[index], !old_nodes_[index].identity.id.empty());
            auto first = candidates.lower_bound(key);
            while (first != candidates.end() && first->first == key && taken_[first->second]) {
                first = candidates.erase(first);
            }
            if (first != candidates.end() && first->first == key) {
                join(index, first->second);
            }
        }
    }

    const std::vector<Node>& old_nodes_;
    const std::vector<Node>& new_nodes_;
    std::vector<NodeIndex>& counterparts_;
    std::vector<bool>& taken_;
    std::deque<NodeIndex> old_left_;
    std::deque<NodeIndex> new_left_;
};

}  // namespace

std::vector<NodeIndex> pair_nodes(const std::vector<Node>& old_nodes, const std::vector<Node>& new_nodes) {
    std::vector<NodeIndex> counterparts(old_nodes.size(), no_node);
    std::vector<bool> taken(new_nodes.size());
    SiblingPairing siblings{old_nodes, new_nodes, counterparts, taken};
    siblings.pair({0}, {0});
    // Parents come before their children.
    for (NodeIndex index = 0; index < old_nodes.size(); ++index) {
        if (counterparts[index] != no_node) {
            siblings.pair(old_nodes[index].services, new_nodes[counterparts[index]].services);
            siblings.pair(old_nodes[index].children, new_nodes[counterparts[index]].children);
        }
    }
    return counterparts;
}

}  // namespace graft::detail
