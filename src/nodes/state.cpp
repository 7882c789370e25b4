#include "nodes/state.hpp"

#include "engine/program/engine.hpp"
#include "nodes/registration.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

namespace {

const Branch& branch_of(const Context& context, std::size_t index) {
    return execution_of(context).program->branches_of(instruction_of(Access::op(context)))[index];
}

void link_state(Node& state, const Vector<Node>& nodes) {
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

void tick_once(Execution& run, const Branch& branch, std::string_view warning) {
    const VisibleEvents none{run.inbox, {.subject = run.inbox.view.subject}};
    if (tick_branch(run, branch) == Status::Running) {
        run.host->report(run, branch.node, Notice::HookStillRunning, warning);
        halt_strand(run, cursor_at(run.block, branch.cursor));
    }
}

Status StateNode::tick(Context& context) const {
    Execution& run = execution_of(context);
    if (context.is_starting() && enter) {
        tick_once(run, branch_of(context, *enter),
                  R"(was halted, because "enter" gets only one tick; move it to "child")");
    } else if (!context.is_starting() && child &&
               !has_finished(cursor_at(run.block, branch_of(context, *child).cursor))) {
        tick_branch(run, branch_of(context, *child));
    }
    return Status::Running;
}

void StateNode::halt(Context& context) const {
    if (exit) {
        tick_once(execution_of(context), branch_of(context, *exit),
                  R"(was halted, because "exit" gets only one tick; give it a state of its own)");
    }
}

void add_state_node(BuiltinRegistry& registry) {
    registry.composite<StateNode>("State").traits({.runs_one_child = true, .lets_agent_sleep = true});
    Catalog& catalog = Access::core(registry);
    catalog.give_structure("State", Structure::State, &link_state);
    catalog.make_state_type("State");
}

}  // namespace graft::detail
