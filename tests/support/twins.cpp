// Three built-ins as a game would write them. It and its header include only public and standard headers.
#include "support/twins.hpp"

#include <cstdint>
#include <optional>

#include <graft/graft.hpp>

namespace graft::testing {

namespace {

struct Recharge {
    Param<double> seconds;

    struct Memory {
        std::optional<Time> since;
        Time length{};

        void serialize(Archive& archive) {
            archive.field("since", since);
            archive.field("length", length);
        }
    };

    static bool is_recharging(Context& context, const Memory& memory) {
        if (!memory.since || context.time() >= *memory.since + memory.length) {
            return false;
        }
        context.wake_at(*memory.since + memory.length);
        return true;
    }

    Status tick(Context& context, Child child, Memory& memory) const {
        if (is_recharging(context, memory)) {
            return Status::Failure;
        }
        memory = {};
        const Status status = child.tick();
        if (status == Status::Success) {
            halt(context, child, memory);
        }
        return status;
    }

    void halt(Context& context, Child child, Memory& memory) const {
        memory = {context.time(), to_time(seconds.get(context))};
        child.rearm_guards();
        context.stay_awake();
    }

    void reloaded(Memory& memory, const ChildMap& /*children*/) const {
        if (!seconds.is_bound()) {
            memory.length = to_time(seconds.literal());
        }
    }
};

struct Allowance {
    Param<std::uint64_t> count;

    struct Memory {
        std::uint64_t used = 0;

        void serialize(Archive& archive) { archive.field("used", used); }
    };

    bool is_used_up(Context& context, const Memory& memory) const {
        return memory.used >= count.get(context);
    }

    Status tick(Context& context, Child child, Memory& memory) const {
        if (context.is_starting() && is_used_up(context, memory)) {
            return Status::Failure;
        }
        const Status status = child.tick();
        if (status != Status::Running) {
            ++memory.used;
            context.stay_awake();
        }
        return status;
    }
};

struct Quorum {
    Param<std::uint64_t> successes;
    Param<std::uint64_t> failures;
    Param<bool> wait_for_all;

    static bool has_voted(Child child) {
        return child.status().value_or(Status::Running) != Status::Running && !child.is_retested();
    }

    Status tick(Context& context, Children children) const {
        const std::uint64_t voters = children.size();
        const std::uint64_t ayes_needed = successes.is_given() ? successes.get(context) : voters;
        const std::uint64_t noes_needed = failures.is_given() ? failures.get(context) : voters + 1;
        if (ayes_needed > voters && !wait_for_all.literal()) {
            context.explain("it has fewer children than must succeed");
        }
        std::uint64_t ayes = 0;
        std::uint64_t noes = 0;
        const auto count = [&](Status vote) {
            ayes += vote == Status::Success ? 1 : 0;
            noes += vote == Status::Failure ? 1 : 0;
        };
        const auto result = [&] {
            if (wait_for_all.literal() && ayes + noes < voters) {
                return Status::Running;
            }
            if (noes >= noes_needed || voters - noes < ayes_needed) {
                return Status::Failure;
            }
            return ayes >= ayes_needed ? Status::Success : Status::Running;
        };
        for (const Child child : children) {
            count(has_voted(child) ? child.status().value_or(Status::Running) : Status::Running);
        }
        for (const Child child : children) {
            if (result() == Status::Running && !has_voted(child)) {
                count(child.tick());
            }
        }
        return result();
    }
};

}  // namespace

void add_twins(Registry<>& registry) {
    registry.decorator<Recharge>("Recharge")
        .param("seconds", &Recharge::seconds, {.min = 0})
        .refuses(&Recharge::is_recharging)
        .traits({.results = Results::of_child_or_failure(),
                 .lets_agent_sleep = true,
                 .words = {.failure = "it was cooling down"}});
    registry.decorator<Allowance>("Allowance")
        .param("count", &Allowance::count, {.min = 1})
        .refuses(&Allowance::is_used_up)
        .traits({.results = Results::of_child_or_failure(),
                 .lets_agent_sleep = true,
                 .words = {.failure = "its limit of {count} was used up"}});

    const Results early{.children = ChildPolicy::Threshold, .successes = "successes", .failures = "failures"};
    Results after_all = early;
    after_all.children = ChildPolicy::ThresholdAfterAll;
    registry.composite<Quorum>("Quorum")
        .param("successes", &Quorum::successes, {.min = 1, .optional = true})
        .param("failures", &Quorum::failures, {.min = 1, .optional = true})
        .param("wait_for_all", &Quorum::wait_for_all, {.default_value = false, .literal_only = true})
        .traits({.results = early,
                 .results_if = {{.param = "wait_for_all", .results = after_all}},
                 .takes_abort = true,
                 .lets_agent_sleep = true,
                 .decided_by = Decider::LastChildWithSameResult});
}

}  // namespace graft::testing
