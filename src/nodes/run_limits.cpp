// Decorators that count their child's runs until the agent is reset. A run that is halted does not count.
#include <cstdint>
#include <utility>

#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct RunOnce {
    struct Memory {
        bool finished = false;
        bool succeeded = false;

        void serialize(Archive& archive) {
            archive.field("finished", finished);
            archive.field("succeeded", succeeded);
        }
    };

    static bool is_spent(const Memory& memory) { return memory.finished; }

    static Status tick(Context& context, Child child, Memory& memory) {
        if (memory.finished) {
            return memory.succeeded ? Status::Success : Status::Failure;
        }
        const Status status = child.tick();
        if (status != Status::Running) {
            memory = {true, status == Status::Success};
            context.stay_awake();
        }
        return status;
    }
};

/// These are in the order of the param's choices.
enum class Counted : std::uint8_t { Finishes, Successes, Failures };

struct LimitRuns {
    Param<std::uint64_t> count;
    DynamicParam counts;

    struct Memory {
        std::uint64_t runs = 0;

        void serialize(Archive& archive) { archive.field("runs", runs); }
    };

    bool is_spent(Context& context, const Memory& memory) const { return memory.runs >= count.get(context); }

    Status tick(Context& context, Child child, Memory& memory) const {
        if (context.is_starting() && is_spent(context, memory)) {
            return Status::Failure;
        }
        const Status status = child.tick();
        if (status != Status::Running) {
            const auto counted = static_cast<Counted>(counts.choice().value_or(0));
            memory.runs +=
                counted != (status == Status::Success ? Counted::Failures : Counted::Successes) ? 1U : 0U;
            context.stay_awake();
        }
        return status;
    }
};

}  // namespace

void add_run_limit_nodes(BuiltinRegistry& registry) {
    registry.decorator<RunOnce>("RunOnce")
        .describe(
            "Runs its child until it has finished once, then returns that status without ticking it, until "
            "the agent is reset.")
        .refuses(&RunOnce::is_spent)
        .traits({.results = Results::of_child(),
                 .lets_agent_sleep = true,
                 .words = {.success = "its child had already had its one run",
                           .failure = "its child had already had its one run"}});
    registry.decorator<LimitRuns>("LimitRuns")
        .describe(
            "Once its child has finished a number of times, fails without ticking it, until the agent is "
            "reset.")
        .param("count", &LimitRuns::count, {.min = 1, .description = "How often the child may finish."})
        .param(&LimitRuns::counts, {.name = "counts",
                                    .type = "string",
                                    .form = ParamForm::Literal,
                                    .optional = true,
                                    .description = "Which of the child's runs count; finishes if left out.",
                                    .choices = {"finishes", "successes", "failures"}})
        .refuses(&LimitRuns::is_spent)
        .traits({.results = Results::of_child_or_failure(),
                 .lets_agent_sleep = true,
                 .words = {.failure = "its limit of {count} was used up"}});
}

}  // namespace graft::detail
