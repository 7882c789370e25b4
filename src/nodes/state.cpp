#include "nodes/state.hpp"

#include "engine/program/engine.hpp"
#include "nodes/registration.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

namespace {

/// Ticks `enter` or `exit` once.
void run_hook(Context& context, Children children, std::optional<std::size_t> index,
              std::string_view warning) {
    if (!index) {
        return;
    }
    Execution& run = execution_of(context);
    const VisibleEvents none{run, {}};
    if (children[*index].tick() == Status::Running) {
        run.host->report(run, node_of(context).children[*index], Notice::HookStillRunning, warning);
        children[*index].halt();
    }
}

void link_state(Node& state, const std::vector<Node>& nodes) {
    auto& object = *static_cast<StateNode*>(state.object.get());
    for (std::size_t index = 0; index < state.children.size(); ++index) {
        const std::string& label = nodes[state.children[index]].identity.label;
        if (label == "enter") {
            object.enter = index;
        } else if (label == "exit") {
            object.exit = index;
        } else {
            object.child = index;
        }
    }
}

}  // namespace

Status StateNode::tick(Context& context, Children children) const {
    if (context.is_starting()) {
        run_hook(context, children, enter,
                 R"(was halted, because "enter" gets only one tick; move it to "child")");
    } else if (child) {
        Execution& run = execution_of(context);
        const Branch& branch = run.program->branches_of(instruction_of(Access::op(context)))[*child];
        if (!has_finished(cursor_at(run.block, branch.cursor))) {
            tick_branch(run, branch);
        }
    }
    return Status::Running;
}

void StateNode::halt(Context& context, Children children) const {
    run_hook(context, children, exit,
             R"(was halted, because "exit" gets only one tick; give it a state of its own)");
}

void add_state_node(BuiltinRegistry& registry) {
    registry.composite<StateNode>("State").traits({.runs_one_child = true, .lets_agent_sleep = true});
    Catalog& catalog = Access::core(registry);
    catalog.give_structure("State", Structure::State, &link_state);
    catalog.make_state_type("State");
}

}  // namespace graft::detail
