#include <cstdint>
#include <optional>

#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct Tally {
    std::uint64_t children = 0;
    std::uint64_t successes_wanted = 0;
    std::uint64_t failures_wanted = 0;
    std::uint64_t successes = 0;
    std::uint64_t failures = 0;

    void count(Status status) {
        successes += status == Status::Success ? 1 : 0;
        failures += status == Status::Failure ? 1 : 0;
    }

    [[nodiscard]] bool is_complete() const { return successes + failures == children; }

    [[nodiscard]] Status verdict() const {
        if (failures >= failures_wanted || children - failures < successes_wanted) {
            return Status::Failure;
        }
        return successes >= successes_wanted ? Status::Success : Status::Running;
    }
};

struct ParallelThreshold {
    Param<std::uint64_t> successes;
    Param<std::uint64_t> failures;
    Param<bool> wait_for_all;
    Param<bool> tick_all;

    Status tick(Context& context, Children children) const {
        const std::size_t count = children.size();
        const auto is_settled = [&](std::size_t index) {
            return has_finished(children[index]) && !children[index].is_retested();
        };
        Tally tally{count, successes.is_given() ? successes.get(context) : count,
                    failures.is_given() ? failures.get(context) : count + 1};
        if (tally.successes_wanted > count && !wait_for_all.literal()) {
            context.explain("it has fewer children than must succeed");
        }
        for (std::size_t index = 0; index < count; ++index) {
            if (is_settled(index)) {
                tally.count(children[index].status().value_or(Status::Running));
            }
        }
        const auto is_over = [&] {
            return wait_for_all.literal() ? tally.is_complete() : tally.verdict() != Status::Running;
        };
        for (std::size_t index = 0; index < count && (!is_over() || tick_all.literal()); ++index) {
            if (!is_settled(index)) {
                const Status status = children[index].tick();
                tally.count(is_over() ? Status::Running : status);
            }
        }
        return is_over() ? tally.verdict() : Status::Running;
    }
};

}  // namespace

void add_parallel_threshold_node(BuiltinRegistry& registry) {
    const auto counting = [](ChildPolicy policy) {
        return Results{.children = policy, .successes = "successes", .failures = "failures"};
    };
    registry.composite<ParallelThreshold>("ParallelThreshold")
        .describe(
            "Runs all its children together until enough have succeeded or failed. It fails too once success "
            "is out of reach, and ticks no further child when the result is known.")
        .param("successes", &ParallelThreshold::successes,
               {.min = 1,
                .description = "Succeed once this many children have. All of them if left out.",
                .optional = true})
        .param("failures", &ParallelThreshold::failures,
               {.min = 1, .description = "Fail once this many children have.", .optional = true})
        .param("wait_for_all", &ParallelThreshold::wait_for_all,
               flag("Let every child finish before deciding."))
        .param("tick_all", &ParallelThreshold::tick_all,
               flag("Tick the children after the one that decides too. Their results do not count."))
        .traits(
            {.results = counting(ChildPolicy::Threshold),
             .results_if = {{.param = "wait_for_all", .results = counting(ChildPolicy::ThresholdAfterAll)},
                            {.param = "tick_all", .results = Results{.children = ChildPolicy::Unknown}}},
             .takes_abort = true,
             .lets_agent_sleep = true,
             .decided_by = Decider::LastChildWithSameResult});
}

}  // namespace graft::detail
