// Waits and limits, in seconds and in ticks.
#include "base/clock.hpp"
#include "nodes/counter.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// The base of nodes that measure time from their start.
struct Timing {
    Param<double> seconds;

    struct State {
        Time start{};
        Time length{};

        [[nodiscard]] Time end() const { return start + length; }
        void serialize(Archive& archive) {
            time_field(archive, "start", start);
            time_field(archive, "length", length);
        }
    };

    void start(Context& context, State& state) const {
        state = {context.time(), to_time(seconds.get(context))};
    }

    void reloaded(State& state, const ChildMap& /*children*/) const {
        if (!seconds.is_bound()) {
            state.length = to_time(seconds.literal());
        }
    }
};

struct WaitTime : Timing {
    static Status tick(Context& context, State& state) {
        if (context.time() >= state.end()) {
            return Status::Success;
        }
        context.wake_at(state.end());
        return Status::Running;
    }
};

struct LimitTime : Timing {
    Param<bool> last_tick;

    Status tick(Context& context, Child child, State& state) const {
        const Time time_up = last_tick.literal() ? state.end() : state.end() + Time{1};
        if (context.time() < time_up) {
            context.wake_at(time_up);
            return child.tick();
        }
        const Status last = last_tick.literal() ? child.tick() : Status::Running;
        return last == Status::Running ? Status::Failure : last;
    }
};

struct WaitTicks : Counting {
    static Status tick(State& state) {
        return ++state.count >= state.limit ? Status::Success : Status::Running;
    }
};

struct LimitTicks : Counting {
    static Status tick(Child child, State& state) {
        return ++state.count > state.limit ? Status::Failure : child.tick();
    }
};

/// A wait whose param is at most `no_wait` succeeds on its first tick.
NodeTraits wait_traits(const char* param, double no_wait, bool lets_agent_sleep) {
    const Results at_once{.children = ChildPolicy::None, .alone = {Status::Success}, .is_harmless = true};
    return {.results = Results{.children = ChildPolicy::None,
                               .alone = {Status::Success, Status::Running},
                               .waits = true},
            .results_if = {{param, ParamIs::AtMost, no_wait, at_once}},
            .lets_agent_sleep = lets_agent_sleep};
}

NodeTraits limit_traits(bool lets_agent_sleep, const char* failure) {
    return {.results =
                Results{.children = ChildPolicy::Only, .after_running = {Status::Running, Status::Failure}},
            .lets_agent_sleep = lets_agent_sleep,
            .words = {.failure = failure}};
}

}  // namespace

void add_timed_nodes(BuiltinRegistry& registry) {
    registry.action<WaitTime>("WaitTime")
        .describe("Runs for a time, then succeeds.")
        .param("seconds", &WaitTime::seconds,
               {.min = 0, .description = "Succeed once at least this long has passed."})
        .traits(wait_traits("seconds", 0, true));
    registry.action<WaitTicks>("WaitTicks")
        .describe("Runs for a number of ticks, then succeeds.")
        .param("ticks", &WaitTicks::limit,
               {.min = 0, .description = "Succeed on this tick, counting the first."})
        .traits(wait_traits("ticks", 1, false));
    registry.decorator<LimitTime>("LimitTime")
        .describe(
            "Succeeds, fails or runs as its child does, until the time is up: then halts the child and "
            "fails, without ticking it.")
        .param("seconds", &LimitTime::seconds,
               {.min = 0, .description = "Fail once more than this long has passed."})
        .param(
            "last_tick", &LimitTime::last_tick,
            flag(
                "Once at least that long has passed, tick the child a last time, and fail if it still runs."))
        .traits(limit_traits(true, "its time ran out"));

    // With a limit of 0, the child gets no tick at all.
    NodeTraits tick_limit = limit_traits(false, "its ticks ran out");
    tick_limit.results_if = {{"ticks", ParamIs::AtMost, 0, Results::only({Status::Failure})},
                             {"ticks", ParamIs::Bound, 0, Results::of_child_or_failure()}};
    registry.decorator<LimitTicks>("LimitTicks")
        .describe(
            "Succeeds, fails or runs as its child does, until the ticks are used up: on the next one, halts "
            "the child and fails, without ticking it.")
        .param("ticks", &LimitTicks::limit, {.min = 0, .description = "The most ticks that the child gets."})
        .traits(tick_limit);
}

}  // namespace graft::detail
