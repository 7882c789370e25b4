#include "program/watch.hpp"

#include <algorithm>

#include "program/engine.hpp"

namespace graft::detail {

bool watch_fires(Execution& run, const Node& node) {
    if (!node.is_watchable) {
        return false;
    }
    if (node.guard_length > 0) {
        const bool passed = run_probe(run, node.probe);
        return remember_guard(run, node.layout.guards_begin, passed) && passed;
    }
    const std::vector<Node>& nodes = run.program->nodes;
    if (is_selector(node.role())) {
        return std::ranges::any_of(node.children, [&](NodeIndex index) {
            const Node& child = nodes[index];
            return child.is_predicate ? run_probe(run, child.probe) : watch_fires(run, child);
        });
    }
    if (node.role() == Role::Cooldown && object_at<Pause>(run.block, node.layout.memory).holds(run)) {
        return false;
    }
    return watch_fires(run, nodes[node.children.front()]);
}

bool can_fire(const Program& program, const Node& node) {
    if (is_selector(node.role())) {
        return node.abort.lower_priority && std::ranges::any_of(node.children, [&](NodeIndex child) {
                   return program.nodes[child].is_predicate || program.nodes[child].is_watchable;
               });
    }
    if (node.type->kind == NodeKind::Decorator) {
        return !node.children.empty() && program.nodes[node.children.front()].is_watchable;
    }
    return node.guard_length > 0;
}

}  // namespace graft::detail
