#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

template <Status Returned>
struct Always {
    static Status tick() { return Returned; }
};

template <Status Returned>
void add_constant(BuiltinRegistry& registry, const char* name, const char* description) {
    const Results results{.children = ChildPolicy::None,
                          .alone = {Returned},
                          .waits = Returned == Status::Running,
                          .is_harmless = true};
    registry.action<Always<Returned>>(name)
        .describe(description)
        .traits({.results = results, .lets_agent_sleep = true});
}

}  // namespace

void add_constant_nodes(BuiltinRegistry& registry) {
    add_constant<Status::Success>(registry, "AlwaysSuccess", "Succeeds at once. It is not a condition.");
    add_constant<Status::Failure>(registry, "AlwaysFailure", "Fails at once. It is not a condition.");
    add_constant<Status::Running>(registry, "AlwaysRunning",
                                  "Runs until it is halted; it never succeeds or fails.");
}

}  // namespace graft::detail
