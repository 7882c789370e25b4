#include "base/clock.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {
namespace {

struct Every {
    Param<double> seconds;

    struct State {
        Time start{};
        Time period{};
        /// The multiples of the period up to this time have been dealt with.
        Time served{};

        [[nodiscard]] Time next() const {
            return period > Time::zero() ? served + period - ((served - start) % period) : served;
        }

        void serialize(Archive& archive) {
            time_field(archive, "start", start);
            time_field(archive, "period", period);
            time_field(archive, "served", served);
        }
    };

    void start(Context& context, State& state) const {
        state = {context.time(), to_time(seconds.get(context)), context.time()};
    }

    static Status tick(Context& context, Child child, State& state) {
        const bool is_due = context.time() >= state.next();
        if (is_due) {
            state.served = context.time();
            context.stay_awake();
        }
        if (is_due || !has_finished(child)) {
            child.tick();
        }
        context.wake_at(state.next());
        return Status::Running;
    }

    void reloaded(State& state, const ChildMap& /*children*/) const {
        if (!seconds.is_bound()) {
            state.period = to_time(seconds.literal());
        }
    }
};

}  // namespace

void add_every_node(BuiltinRegistry& registry) {
    registry.decorator<Every>("Every")
        .describe(
            "Runs for ever. Starts its child at once, and then at each multiple of the period that does not "
            "find the child running, without drift and at most once a tick.")
        .param("seconds", &Every::seconds, {.min = 0, .description = "The period."})
        .traits({.results = Results{.children = ChildPolicy::Only,
                                    .after_success = {Status::Running},
                                    .after_failure = {Status::Running},
                                    .waits = true},
                 .lets_agent_sleep = true,
                 .words = {.waiting = "is waiting for its next period"}});
}

}  // namespace graft::detail
