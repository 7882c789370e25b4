#include "nodes/counter.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct Repeat : Counting, Calm {
    /// The child's status that ends the loop early; Running for none.
    Status until = Status::Running;

    Status tick(Context& context, Child child, State& state) const {
        const Status status = child.tick();
        if (status == Status::Running || status == until) {
            return status;
        }
        Access::frame(context).stays_awake = true;
        return ++state.count >= state.limit ? status : Status::Running;
    }
};

}  // namespace

void add_repeat_nodes(Catalog& catalog) {
    const auto add = [&](const char* name, Status until, const char* description, const char* counted) {
        Repeat prototype;
        prototype.until = until;
        add_builtin<NodeKind::Decorator>(catalog, name, Role::Plain, prototype)
            .describe(description)
            .param("count", &Repeat::limit, {.min = 1, .description = counted, .optional = true});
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
