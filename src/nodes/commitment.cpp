// Uninterruptible keeps to its child whatever changes, and RestartOnChange gives it up at any change.
#include "nodes/registration.hpp"

namespace graft::detail {
namespace {

struct Uninterruptible {
    static Status tick(Context& context, Child child) {
        // What the last one has held off gets a tick in which to act.
        if (context.is_starting() && context.has_commitment_just_ended()) {
            context.stay_awake();
            return Status::Running;
        }
        return child.tick();
    }
};

struct RestartOnChange {
    DynamicParam value;

    void start(Context& context) const { value.keep(context, value.get(context).data()); }

    Status tick(Context& context, Child child) const {
        if (context.is_starting() || child.is_committed()) {
            return child.tick();
        }
        const DynamicValue now = value.get(context);
        if (now.is_same_as(value.kept(context))) {
            return child.tick();
        }
        value.keep(context, now.data());
        child.halt();
        return explaining_run(context, child.tick(), "it started its child again, since its value changed");
    }
};

}  // namespace

void add_commitment_nodes(BuiltinRegistry& registry) {
    registry.decorator<Uninterruptible>("Uninterruptible")
        .describe(
            "Succeeds, fails or runs as its child does. While the child runs, no abort or transition above "
            "it is tested, unless that has \"force\". One that starts as another ends waits a tick first.")
        .traits({.results = Results{.children = ChildPolicy::Only, .alone = {Status::Running}},
                 .lets_agent_sleep = true,
                 .words = {.choice = "is not interrupted until it ends, except by force",
                           .waiting = "waits one tick, since another has just ended"},
                 .commits = true});
    registry.decorator<RestartOnChange>("RestartOnChange")
        .describe(
            "Succeeds, fails or runs as its child does. If the value differs from what it was when the child "
            "started, halts the child and starts it again.")
        .param(&RestartOnChange::value, {.name = "value",
                                         .form = ParamForm::AnyValue,
                                         .description = "A key or an expression, of any type.",
                                         .keeps = ParamKeeps::Copy})
        .traits({.results = Results::of_child(), .lets_agent_sleep = true});
}

}  // namespace graft::detail
