// The nodes that have no hooks. Their traits say all that they do, and the compiler turns that into jumps.
#include "nodes/registration.hpp"
#include "types/catalog.hpp"

namespace graft::detail {
namespace {

NodeTraits list_traits(ChildPolicy policy, bool resumes) {
    return {.results = Results{.children = policy, .retests = !resumes},
            .takes_abort = true,
            .watches_guards = resumes && policy == ChildPolicy::UntilOneSucceeds,
            .runs_one_child = resumes,
            .lets_agent_sleep = true};
}

NodeTraits mapping_traits(Status after_success, Status after_failure) {
    return {.results = Results{.children = ChildPolicy::Only,
                               .after_success = {after_success},
                               .after_failure = {after_failure}},
            .lets_agent_sleep = true};
}

}  // namespace

void add_flow_nodes(BuiltinRegistry& registry) {
    const auto add = [&](const char* name, NodeKind kind, const NodeTraits& traits, const char* description,
                         Structure structure = Structure::Flow) {
        Access::core(registry)
            .add({.name = name, .kind = kind, .description = description, .traits = traits})
            ->structure = structure;
    };
    add("Sequence", NodeKind::Composite, list_traits(ChildPolicy::UntilOneFails, false),
        "Ticks its children in order, from the first on every tick. Fails or runs as soon as one does, and "
        "succeeds if all succeed. A later child that was running is halted after that tick.");
    add("Selector", NodeKind::Composite, list_traits(ChildPolicy::UntilOneSucceeds, false),
        "Ticks its children in order, from the first on every tick. Succeeds or runs as soon as one does, "
        "and fails if all fail. A later child that was running is halted after that tick.");
    add("MemSequence", NodeKind::Composite, list_traits(ChildPolicy::UntilOneFails, true),
        "Does its children one after another. Runs while one runs, and resumes at that child. Fails as soon "
        "as one fails, and succeeds when all have succeeded.");
    add("MemSelector", NodeKind::Composite, list_traits(ChildPolicy::UntilOneSucceeds, true),
        "Tries its children one after another. Runs while one runs, and resumes at that child. Succeeds as "
        "soon as one succeeds, and fails when all have failed.");
    add("Inverter", NodeKind::Decorator, mapping_traits(Status::Failure, Status::Success),
        "Succeeds when its child fails, fails when it succeeds, and runs while it runs.");
    add("ForceSuccess", NodeKind::Decorator, mapping_traits(Status::Success, Status::Success),
        "Runs while its child runs, then succeeds, however the child finished.");
    add("ForceFailure", NodeKind::Decorator, mapping_traits(Status::Failure, Status::Failure),
        "Runs while its child runs, then fails, however the child finished.");
    add("SubTree", NodeKind::Decorator, mapping_traits(Status::Success, Status::Failure),
        "Succeeds, fails or runs as the root of another file does. Each param names a key of that file, and "
        "gives it a value at each start, or makes it another name for a key of the caller's.",
        Structure::SubTree);
}

}  // namespace graft::detail
