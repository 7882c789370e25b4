#include "language/link/abort_roles.hpp"

#include <algorithm>
#include <span>

namespace graft::detail {

namespace {

/// Some of one node's children.
struct ChildNodes {
    std::span<const NodeIndex> indexes;
    const Vector<Node>& nodes;

    [[nodiscard]] bool any(bool Node::* flag) const {
        return std::ranges::any_of(indexes, [&](NodeIndex index) { return nodes[index].*flag; });
    }
    [[nodiscard]] ChildNodes leading_predicates() const {
        const auto is_predicate = [&](NodeIndex index) { return nodes[index].is_predicate; };
        return {{indexes.begin(), std::ranges::find_if_not(indexes, is_predicate)}, nodes};
    }
};

bool combines_predicates(const Node& node) {
    const NodeType& type = *node.type;
    if (type.is_list()) {
        return !node.abort.self && !node.abort.lower_priority;
    }
    return type.is_flow() && type.passes_up(Status::Success) != type.passes_up(Status::Failure);
}

void find_predicate(Node& node, const ChildNodes& children, bool lacks_children) {
    const NodeType& type = *node.type;
    if (!node.services.empty()) {
        node.is_pure = false;
    } else if (type.kind == NodeKind::Condition) {
        node.is_predicate = true;
        node.is_trigger = !type.traits.reads_event.empty();
    } else if (combines_predicates(node) && (lacks_children || !children.indexes.empty()) &&
               children.leading_predicates().indexes.size() == children.indexes.size()) {
        const bool inverts = !type.is_list() && type.passes_up(Status::Success) == Status::Failure;
        node.is_predicate = true;
        node.is_trigger = !inverts && children.any(&Node::is_trigger);
    }
}

void find_guard(Node& node, const ChildNodes& children) {
    const ChildNodes guard = children.leading_predicates();
    node.guard_length = static_cast<std::uint32_t>(guard.indexes.size());
    node.guard_has_trigger = guard.any(&Node::is_trigger);
    node.guard_has_pure_member = guard.any(&Node::is_pure);
    node.is_watchable = node.guard_length > 0;
    node.needs_watch = node.is_watchable;
}

/// The node passes a watch on to its children.
void follow_watch(Node& node, const ChildNodes& children) {
    const bool tests_predicates = node.type->is_selector() && children.any(&Node::is_predicate);
    const auto is_computed = [](const SubtreeArgument& argument) { return argument.expression != nullptr; };
    node.is_watchable = tests_predicates || children.any(&Node::is_watchable);
    node.needs_watch = node.is_watchable || children.any(&Node::needs_watch) ||
                       std::ranges::any_of(node.arguments, is_computed);
    node.has_gate = node.is_gate() || children.any(&Node::has_gate);
}

}  // namespace

void find_abort_roles(Node& node, const Vector<Node>& nodes, bool lacks_children) {
    const ChildNodes children{node.children, nodes};
    find_predicate(node, children, lacks_children);
    if (node.type->is_sequence() && node.abort.lower_priority) {
        find_guard(node, children);
    } else if (node.type->kind == NodeKind::Decorator ||
               (node.type->is_selector() && node.abort.lower_priority)) {
        follow_watch(node, children);
    }
    const bool passes_control = node.type->kind == NodeKind::Decorator || node.type->is_selector();
    node.leads_to_forced = node.is_forced || (passes_control && children.any(&Node::leads_to_forced));
    node.may_commit = node.type->traits.commits || children.any(&Node::may_commit);
    if (node.type->is_sequence()) {
        node.leading_predicates = static_cast<std::uint32_t>(children.leading_predicates().indexes.size());
    }
}

}  // namespace graft::detail
