#include <cstdint>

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

/// These are in the order of the param's choices.
enum class Begins : std::uint8_t { SuccessOrHalt, Success, Start, End, Finish };

struct Cooldown {
    Param<double> seconds;
    Param<SharedName> name;
    DynamicParam begins;

    /// With a name, this is the last pause that this node began, on the world's clock.
    using Memory = Pause;

    bool is_pausing(Context& context, Pause& pause) const {
        if (name.is_given()) {
            // A reload cannot reach the group, so an edited length gets there now.
            if (const Time former = pause.length; follow_literal(pause) != former) {
                context.resize_group_pause(name.literal(), pause.start, former, pause.length);
            }
            return context.is_group_pausing(name.literal());
        }
        const bool holds = pause.is_set() && context.time() < pause.start + pause.length;
        if (holds) {
            context.wake_at(pause.start + pause.length);
        }
        return holds;
    }

    Status tick(Context& context, Child child, Pause& pause) const {
        if (!is_pausing(context, pause)) {
            pause = {};
        } else if (context.is_starting()) {
            return Status::Failure;
        }
        const Status status = child.tick();
        if (begins_at(status, context.is_starting())) {
            begin_pause(context, child, pause);
        }
        return status;
    }

    void halt(Context& context, Child child, Pause& pause) const {
        if (moment() == Begins::SuccessOrHalt || moment() == Begins::End) {
            begin_pause(context, child, pause);
        }
    }

    void reloaded(Pause& pause, const ChildMap& /*children*/) const {
        if (!name.is_given()) {
            follow_literal(pause);
        }
    }

    /// Returns the length that the pause then has.
    Time follow_literal(Pause& pause) const {
        if (pause.is_set() && !seconds.is_bound()) {
            pause.length = to_time(seconds.literal());
        }
        return pause.length;
    }

    [[nodiscard]] Begins moment() const { return static_cast<Begins>(begins.choice().value_or(0)); }

    [[nodiscard]] bool begins_at(Status status, bool is_first_tick) const {
        if (moment() == Begins::Start) {
            return is_first_tick && status != Status::Failure;
        }
        const bool counts_failure = moment() == Begins::Finish || (moment() == Begins::End && !is_first_tick);
        return status == Status::Success || (status == Status::Failure && counts_failure);
    }

    void begin_pause(Context& context, Child child, Pause& pause) const {
        const Time length = to_time(seconds.get(context));
        pause = {name.is_given() ? context.begin_group_pause(name.literal(), length) : context.time(),
                 length};
        child.rearm_guards();
        context.stay_awake();
    }
};

}  // namespace

void add_cooldown_node(BuiltinRegistry& registry) {
    registry.decorator<Cooldown>("Cooldown")
        .describe(
            "Succeeds, fails or runs as its child does. When the child succeeds, or this node is halted, a "
            "pause begins; until that is over, fails without starting the child.")
        .param("seconds", &Cooldown::seconds,
               {.min = 0, .description = "The length of the pause, read when it begins."})
        .param("name", &Cooldown::name,
               {.description = "Cooldowns of one name have one pause in a group.", .optional = true})
        .param(&Cooldown::begins, {.name = "begins",
                                   .type = "string",
                                   .form = ParamForm::Literal,
                                   .optional = true,
                                   .description = "When the pause begins; success_or_halt if left out. A "
                                                  "child that fails on its first tick begins none, but with "
                                                  "finish: that is any success or failure.",
                                   .choices = {"success_or_halt", "success", "start", "end", "finish"}})
        .refuses(&Cooldown::is_pausing)
        .traits({.results = Results::of_child_or_failure(),
                 .lets_agent_sleep = true,
                 .words = {.failure = "it was cooling down"},
                 .group_pause = "name"});
}

}  // namespace graft::detail
