#include "nodes/counter.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct Repeat : Counting {
    /// The child's status that ends the loop early; Running for none.
    Status until = Status::Running;

    Status tick(Context& context, Child child, State& state) const {
        const Status status = child.tick();
        if (status == Status::Running || status == until) {
            return status;
        }
        context.stay_awake();
        if (++state.count < state.limit) {
            return Status::Running;
        }
        context.explain("its count was reached");
        return status;
    }
};

/// A finish that is counted may reach the count, or start the child again.
Results repeat_results(Status until, bool may_end, bool may_go_on) {
    Results results{.children = ChildPolicy::Only, .waits = true};
    for (const Status finish : {Status::Success, Status::Failure}) {
        Statuses after;
        if (finish == until || may_end) {
            after.add(finish);
        }
        if (finish != until && may_go_on) {
            after.add(Status::Running);
        }
        (finish == Status::Success ? results.after_success : results.after_failure) = after;
    }
    return results;
}

NodeTraits repeat_traits(Status until) {
    return {.results = repeat_results(until, true, true),
            .results_if = {{"count", ParamIs::Absent, 0, repeat_results(until, false, true)},
                           {"count", ParamIs::AtMost, 1, repeat_results(until, true, false)}},
            .lets_agent_sleep = true,
            .words = {.waiting = "starts its child again on the next tick"}};
}

}  // namespace

void add_repeat_nodes(BuiltinRegistry& registry) {
    const auto add = [&](const char* name, Status until, const char* description, const char* counted) {
        Repeat prototype;
        prototype.until = until;
        registry.decorator<Repeat>(name, prototype)
            .describe(description)
            .param("count", &Repeat::limit, {.min = 1, .description = counted, .optional = true})
            .traits(repeat_traits(until));
    };
    add("Repeat", Status::Running,
        "Starts its child again, one tick later, each time it finishes. Runs until the count is reached, "
        "then succeeds or fails as the child last did.",
        "End after this many finishes. No limit if left out.");
    add("RepeatUntilSuccess", Status::Success,
        "Starts its child again, one tick later, each time it fails. Succeeds when the child succeeds, fails "
        "when the count is reached, and runs until then.",
        "Fail after this many failures. No limit if left out.");
    add("RepeatUntilFailure", Status::Failure,
        "Starts its child again, one tick later, each time it succeeds. Fails when the child fails, succeeds "
        "when the count is reached, and runs until then.",
        "Succeed after this many successes. No limit if left out.");
}

}  // namespace graft::detail
