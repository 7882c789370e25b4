#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// One child that ends with `Decisive` ends the node so.
template <Status Decisive>
struct Parallel {
    Param<bool> repeat;

    Status tick(Children children) const {
        bool decided = false;
        bool running = false;
        for (const Child child : children) {
            const bool finished = has_finished(child);
            if (!finished || repeat.literal() || child.is_retested()) {
                const Status status = child.tick();
                decided = decided || status == Decisive;
                running = running || status == Status::Running;
            }
        }
        if (decided) {
            return Decisive;
        }
        constexpr Status otherwise = Decisive == Status::Failure ? Status::Success : Status::Failure;
        return running ? Status::Running : otherwise;
    }
};

template <Status Decisive>
void add_parallel(BuiltinRegistry& registry, const char* name, const char* description) {
    const ChildPolicy policy =
        Decisive == Status::Failure ? ChildPolicy::AllMustSucceed : ChildPolicy::OneMustSucceed;
    registry.composite<Parallel<Decisive>>(name)
        .describe(description)
        .param("repeat", &Parallel<Decisive>::repeat,
               flag("Tick finished children again on every tick, and count only that tick's results."))
        .traits({.results = Results{.children = policy},
                 .results_if = {{.param = "repeat", .results = {.children = policy, .retests = true}}},
                 .takes_abort = true,
                 .lets_agent_sleep = true,
                 .decided_by = Decider::LastChildWithSameResult});
}

}  // namespace

void add_parallel_nodes(BuiltinRegistry& registry) {
    add_parallel<Status::Failure>(registry, "Parallel",
                                  "Ticks every child that has not finished, in order. Then fails if any "
                                  "failed; else runs if any runs; else succeeds.");
    add_parallel<Status::Success>(registry, "ParallelAnySuccess",
                                  "Ticks every child that has not finished, in order. Then succeeds if any "
                                  "succeeded; else runs if any runs; else fails.");
}

}  // namespace graft::detail
