#include "base/clock.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct Pause {
    Time start{};
    /// Negative while there is no pause.
    Time length{-1};

    [[nodiscard]] bool is_set() const { return length >= Time::zero(); }

    void serialize(Archive& archive) {
        time_field(archive, "start", start);
        bool set = is_set();
        Time stored_length = set ? length : Time::zero();
        time_field(archive, "length", stored_length);
        archive.field("is_set", set);
        length = set ? stored_length : Time{-1};
    }
};

struct Cooldown {
    Param<double> seconds;

    using Memory = Pause;

    static bool is_pausing(Context& context, const Pause& pause) {
        const bool holds = pause.is_set() && context.time() < pause.start + pause.length;
        if (holds) {
            context.wake_at(pause.start + pause.length);
        }
        return holds;
    }

    Status tick(Context& context, Child child, Pause& pause) const {
        if (is_pausing(context, pause)) {
            return Status::Failure;
        }
        pause = {};
        const Status status = child.tick();
        if (status == Status::Success) {
            begin_pause(context, child, pause);
        }
        return status;
    }

    void halt(Context& context, Child child, Pause& pause) const { begin_pause(context, child, pause); }

    void reloaded(Pause& pause, const ChildMap& /*children*/) const {
        if (pause.is_set() && !seconds.is_bound()) {
            pause.length = to_time(seconds.literal());
        }
    }

    void begin_pause(Context& context, Child child, Pause& pause) const {
        pause = {context.time(), to_time(seconds.get(context))};
        child.rearm_guards();
        context.stay_awake();
    }
};

}  // namespace

void add_cooldown_node(BuiltinRegistry& registry) {
    registry.decorator<Cooldown>("Cooldown")
        .describe(
            "Succeeds, fails or runs as its child does. When the child succeeds, or this node is halted, a "
            "pause begins; until that is over, fails without ticking the child.")
        .param("seconds", &Cooldown::seconds,
               {.min = 0, .description = "The length of the pause, read when it begins."})
        .refuses(&Cooldown::is_pausing)
        .traits({.results = Results::of_child_or_failure(),
                 .lets_agent_sleep = true,
                 .words = {.failure = "it was cooling down"}});
}

}  // namespace graft::detail
