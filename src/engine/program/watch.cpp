#include "engine/program/watch.hpp"

#include <algorithm>

#include "engine/program/engine.hpp"
#include "engine/program/tracer.hpp"

namespace graft::detail {

namespace {

/// Ticks a predicate, or a sequence's guard.
bool probe_fires(Execution& run, const Node& node) {
    const bool passed = run_probe(run, node.probe);
    return (node.is_predicate || remember_guard(run, node.layout.guards_begin, passed)) && passed;
}

bool traced_probe_fires(Execution& run, const Node& node) {
    if (run.tracer == nullptr) [[likely]] {
        return probe_fires(run, node);
    }
    const auto index = static_cast<NodeIndex>(&node - run.program->nodes.data());
    run.tracer->begin_watch(node.is_predicate ? node.parent : index);
    const bool fired = probe_fires(run, node);
    run.tracer->end_watch(index, fired);
    return fired;
}

}  // namespace

void rearm_guards(Frame& frame, const Node& node) {
    for (std::uint32_t offset = node.layout.guards_begin; offset < node.layout.guards_end; ++offset) {
        remember_guard(frame, offset, false);
    }
}

bool watch_fires(Execution& run, const Node& node) {
    if (!node.is_watchable) {
        return false;
    }
    if (node.guard_length > 0) {
        return traced_probe_fires(run, node);
    }
    const std::vector<Node>& nodes = run.program->nodes;
    if (node.type->is_selector()) {
        return std::ranges::any_of(node.children, [&](NodeIndex index) {
            const Node& child = nodes[index];
            return child.is_predicate ? traced_probe_fires(run, child) : watch_fires(run, child);
        });
    }
    if (refuses_child(run, node)) {
        return false;
    }
    return watch_fires(run, nodes[node.children.front()]);
}

}  // namespace graft::detail
