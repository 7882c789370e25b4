#include "engine/program/watch.hpp"

#include <algorithm>

#include "engine/program/attempt.hpp"
#include "engine/program/engine.hpp"
#include "engine/program/guards.hpp"
#include "engine/program/subtree_arguments.hpp"
#include "engine/program/tracer.hpp"

namespace graft::detail {

bool Watch::fires(NodeIndex index, NodeIndex gate) {
    const Vector<Node>& nodes = run_.program->nodes;
    const Node& node = nodes[index];
    if (is_committed_ && !node.leads_to_forced) {
        return false;
    }
    if (node.guard_length > 0) {
        return probe_fires(index, gate);
    }
    if (!node.needs_watch) {
        return false;
    }
    if (node.type->is_selector()) {
        return std::ranges::any_of(node.children, [&](NodeIndex child) {
            if (refuser_ != no_node && run_.program->encloses(refuser_, child)) {
                return false;
            }
            return nodes[child].is_predicate ? !is_committed_ && probe_fires(child, gate)
                                             : fires(child, gate);
        });
    }
    if (refuses_child(run_, node)) {
        run_.trace([&](Tracer& tracer) { tracer.stop_watch_at(index); });
        rearm_guards(run_, node);
        return false;
    }
    pass_arguments(run_, node);
    return !node.children.empty() &&
           fires(node.children.front(), node.has_gate && node.is_gate() ? index : gate);
}

bool Watch::probe_fires(NodeIndex index, NodeIndex gate) {
    const Node& node = run_.program->nodes[index];
    run_.trace([&](Tracer& tracer) { tracer.begin_watch(node.is_predicate ? node.parent : index); });
    const bool passed = run_probe(run_, node.probe);
    const bool fires = (node.is_predicate || is_news(run_, node, passed)) && passed;
    run_.trace([&](Tracer& tracer) { tracer.end_watch(index, fires); });
    return fires && (gate == no_node || gets_past(gate));
}

bool Watch::gets_past(NodeIndex gate) {
    Attempt attempt{run_, child_, gate};
    started_up_to_ = attempt.start(entry_);
    refuser_ = attempt.refuser();
    return started_up_to_.has_value();
}

}  // namespace graft::detail
