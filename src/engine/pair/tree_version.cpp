#include "engine/pair/tree_version.hpp"

#include <functional>

#include <graft/detail/name_hash.hpp>

#include "base/generator.hpp"

namespace graft::detail {

namespace {

constexpr std::int64_t steps_for_any_tree = 500'000;
constexpr std::int64_t steps_for_each_node = 8;

}  // namespace

TreeVersion::TreeVersion(const Vector<Node>& nodes)
    : nodes_(nodes), deep_hashes_(nodes.size()), callers_(nodes.size(), no_node) {
    for (NodeIndex index = 0; index < nodes.size(); ++index) {
        const Node& node = nodes[index];
        if (node.parent != no_node) {
            const bool begins_file = nodes[node.parent].is_subtree() && node.type->kind != NodeKind::Service;
            callers_[index] = begins_file ? node.parent : callers_[node.parent];
        }
        if (!node.identity.id.empty()) {
            ids_.try_emplace({callers_[index], node.identity.id}, index);
        }
    }
    for (auto index = static_cast<NodeIndex>(nodes.size()); index-- > 0;) {
        const Node& node = nodes[index];
        std::uint64_t hash =
            combine(node.identity.fingerprint + name_hash(node.mounted), std::hash<const void*>{}(node.type));
        for (const NodeList* members : {&node.services, &node.children}) {
            for (const NodeIndex member : *members) {
                hash = combine(hash, deep_hashes_[member]);
            }
        }
        deep_hashes_[index] = hash;
    }
}

NodeIndex TreeVersion::find_id(NodeIndex caller, std::string_view id) const {
    const auto found = ids_.find({caller, id});
    return found != ids_.end() ? found->second : no_node;
}

bool TreeVersion::can_wrap(NodeIndex index) const {
    const Node& node = nodes_[index];
    if (node.type->kind == NodeKind::Decorator) {
        return !node.is_subtree() && node.children.size() == 1;
    }
    return node.type->kind == NodeKind::Composite && node.is_flow();
}

bool has_namesake(const Node& node, const TreeVersion& other, NodeIndex other_place) {
    if (node.identity.id.empty()) {
        return false;
    }
    const NodeIndex namesake = other.find_id(other.caller_of(other_place), node.identity.id);
    return namesake != no_node && other[namesake].type == node.type;
}

TreeComparison::TreeComparison(const Vector<Node>& old_nodes, const Vector<Node>& new_nodes)
    : before(old_nodes),
      after(new_nodes),
      steps_left_(steps_for_any_tree +
                  (steps_for_each_node * static_cast<std::int64_t>(old_nodes.size() + new_nodes.size()))) {}

bool TreeComparison::have_one_id(NodePair pair) const {
    const std::string& id = before[pair.before].identity.id;
    return !id.empty() && id == after[pair.after].identity.id;
}

bool TreeComparison::can_pair(NodePair pair) const {
    const Node& old_node = before[pair.before];
    const Node& new_node = after[pair.after];
    if (old_node.type != new_node.type) {
        return false;
    }
    return have_one_id(pair) ||
           (old_node.identity.subtree == new_node.identity.subtree &&
            (old_node.identity.id.empty() || new_node.identity.id.empty()) &&
            !has_namesake(old_node, after, pair.after) && !has_namesake(new_node, before, pair.before));
}

}  // namespace graft::detail
