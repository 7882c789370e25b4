#include "nodes/machine_tick.hpp"

#include <algorithm>
#include <utility>

#include "engine/program/engine.hpp"
#include "engine/program/tracer.hpp"
#include "nodes/state.hpp"

namespace graft::detail {

/// The states that transitions without an event have entered, since the machine last took one with an event.
/// The cursor of a state that is not running is free, and holds the mark.
class EnteredStates {
public:
    explicit EnteredStates(std::span<Cursor> cursors) : cursors_(cursors) {}
    EnteredStates(const EnteredStates&) = delete;
    EnteredStates& operator=(const EnteredStates&) = delete;
    ~EnteredStates() { clear(); }

    [[nodiscard]] bool contains(std::size_t state) const { return state == last_ || cursors_[state] == mark; }
    /// The machine has just left the state that was added before.
    void add(std::size_t state) {
        if (last_ != none) {
            cursors_[last_] = mark;
            has_marks_ = true;
        }
        last_ = state;
    }
    void clear() {
        last_ = none;
        if (std::exchange(has_marks_, false)) {
            std::ranges::replace(cursors_, mark, Cursor::Fresh);
        }
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};
    static constexpr Cursor mark = Cursor::Succeeded;

    std::span<Cursor> cursors_;
    std::size_t last_ = none;
    bool has_marks_ = false;
};

MachineTick::MachineTick(const RuleTable& rules, Context& context, Stay& stay)
    : rules_(rules),
      op_(Access::op(context)),
      run_(execution_of(context)),
      branches_(run_.program->branches_of(instruction_of(op_))),
      stay_(stay),
      open_events_{run_.inbox.view.begin, run_.inbox.view.end},
      no_events_(run_.inbox, {}) {}

void MachineTick::enter(std::size_t state) {
    stay_.state = static_cast<std::uint32_t>(state);
    stay_.entered = run_.now();
    stop_timers(*rules_.own);
    stop_timers(*rules_.states[state]);
    tick_branch(run_, branches_[state]);
}

bool MachineTick::is_in_its_state() const {
    return stay_.state < rules_.states.size() &&
           is_running(cursor_at(run_.block, branches_[stay_.state].cursor));
}

Status MachineTick::run_to_completion() {
    EnteredStates entered{
        child_cursors(run_.block, *run_.program, instruction_of(op_)).first(rules_.states.size())};
    while (true) {
        const Transition* transition =
            open_events_.begin < open_events_.end ? choose_for_open_events() : nullptr;
        if (transition != nullptr) {
            entered.clear();
        } else if (transition = choose(nullptr);
                   transition == nullptr || would_circle(*transition, entered)) {
            break;
        }
        if (const Status status = take(*transition); status != Status::Running) {
            return status;
        }
        run_.inbox.view.subject = no_event;
        if (!transition->event) {
            entered.add(stay_.state);
        }
    }
    tick_child(open_events_);
    return Status::Running;
}

void MachineTick::tick_child(EventView events) {
    const VisibleEvents visible{run_.inbox, events};
    if (run_.is_traced()) [[unlikely]] {
        tick_branch(run_, branches_[stay_.state]);  // It does the same, but shows in the trace.
    } else if (const Branch* const child = child_branch();
               child != nullptr && !has_finished(cursor_at(run_.block, child->cursor))) {
        tick_branch(run_, *child);
    }
}

/// Closes the event for which it finds a transition, and those before it. That event stays the subject.
const Transition* MachineTick::choose_for_open_events() {
    Inbox& inbox = run_.inbox;
    for (EventPlace place = open_events_.begin; place < open_events_.end; ++place) {
        inbox.view.subject = place;
        if (const Transition* transition = inbox.is_taken(place) ? nullptr : choose(&inbox.all()[place])) {
            inbox.use(place);
            offer_to_child({std::exchange(open_events_.begin, place + 1), place});
            return transition;
        }
    }
    inbox.view.subject = no_event;
    return nullptr;
}

/// These events would be lost with the state, so a child that names one gets a last tick.
void MachineTick::offer_to_child(EventView events) {
    const Branch* const child = child_branch();
    for (EventPlace place = events.begin; child != nullptr && place < events.end; ++place) {
        if (!run_.inbox.is_taken(place) && run_.program->names(run_.inbox.all()[place], child->node)) {
            tick_child(events);
            return;
        }
    }
}

bool MachineTick::would_circle(const Transition& transition, const EnteredStates& entered) {
    if (transition.finishes() || !entered.contains(target_of(transition))) {
        return false;
    }
    run_.host->report(run_, branches_[stay_.state].node, Notice::CannotSettle,
                      "has a transition that leads back to a state which this tick has entered already, so "
                      "the machine cannot settle; it stays here until the next tick");
    return true;
}

const Transition* MachineTick::choose(const Event* event) {
    const MachineRules& state = *rules_.states[stay_.state];
    if (state.is_final) {
        return nullptr;
    }
    const bool committed =
        rules_.may_commit &&
        is_committed(*run_.program, run_.block, cursor_at(run_.block, branches_[stay_.state].cursor));
    const Transition* const shared = first_that_holds(*rules_.own, event, committed);
    return shared != nullptr && !shared->leads_to(stay_.state) ? shared
                                                               : first_that_holds(state, event, committed);
}

const Transition* MachineTick::first_that_holds(const MachineRules& rules, const Event* event,
                                                bool is_committed) {
    const Transition* found = nullptr;
    for (const Transition& transition : rules.transitions) {
        if (event != nullptr ? transition.event != *event : transition.event.has_value()) {
            continue;
        }
        if (found != nullptr || !applies(transition, is_committed)) {
            stop_timer(transition);
        } else if (!holds(transition)) {
            continue;
        } else if (transition.goal != Goal::None) {
            found = &transition;
        } else if (transition.action_child &&
                   run_.inbox.note_reaction(run_.inbox.view.subject,
                                            branches_[*transition.action_child].node)) {
            trace(transition);
            run_action(transition);
        }
    }
    return found;
}

bool MachineTick::applies(const Transition& transition, bool is_committed) const {
    if (is_committed && !transition.is_forced && transition.goal != Goal::None) {
        return false;
    }
    if (transition.goal == Goal::Back && target_of(transition) >= rules_.states.size()) {
        return false;
    }
    return !std::ranges::binary_search(transition.except, std::size_t{stay_.state});
}

bool MachineTick::holds(const Transition& transition) {
    if (transition.on_success || transition.on_failure) {
        const Branch* const child = child_branch();
        const Cursor ending = child != nullptr ? cursor_at(run_.block, child->cursor) : Cursor::Fresh;
        const bool matches = ending == Cursor::Succeeded ? transition.on_success
                                                         : ending == Cursor::Failed && transition.on_failure;
        if (!matches) {
            return false;
        }
    }
    if (transition.after && run_.now() < stay_.entered + *transition.after) {
        run_.wake_at(stay_.entered + *transition.after);
        return false;
    }
    run_.trace([&](Tracer& tracer) { tracer.test_transition(transition); });
    const bool is_true = transition.when_child
                             ? tick_branch(run_, branches_[*transition.when_child]) == Status::Success
                             : transition.when == nullptr || evaluate(*transition.when, op_, run_).flag;
    return transition.true_since != nullptr ? has_held_long_enough(transition, is_true) : is_true;
}

bool MachineTick::has_held_long_enough(const Transition& transition, bool is_true) {
    if (!is_true) {
        stop_timer(transition);
        return false;
    }
    const KeyRef& since = *transition.true_since;
    if (!since.is_written(run_.block)) {
        const Time::rep now = run_.now().count();
        since.write(run_.block, &now);
    }
    const Time start{*static_cast<const Time::rep*>(since.address(run_.block))};
    const Time due = std::clamp(start, Time{}, longest_time) + transition.held_for.value_or(Time{});
    if (run_.now() < due) {
        run_.wake_at(due);
    }
    return run_.now() >= due;
}

void MachineTick::stop_timer(const Transition& transition) {
    if (transition.true_since != nullptr) {
        const Time::rep none = 0;
        transition.true_since->reset(run_.block, &none);
    }
}

void MachineTick::stop_timers(const MachineRules& rules) {
    if (rules.has_timers) {
        for (const Transition& transition : rules.transitions) {
            stop_timer(transition);
        }
    }
}

std::size_t MachineTick::target_of(const Transition& transition) const {
    return transition.goal == Goal::Back ? stay_.previous.get().value_or(rules_.states.size())
                                         : transition.target;
}

Status MachineTick::take(const Transition& transition) {
    trace(transition);
    halt_strand(run_, cursor_at(run_.block, branches_[stay_.state].cursor));
    run_action(transition);
    if (transition.finishes()) {
        return transition.goal == Goal::Success ? Status::Success : Status::Failure;
    }
    const std::size_t target = target_of(transition);
    if (target != stay_.state) {
        stay_.previous.set(stay_.state);
    }
    enter(target);
    return Status::Running;
}

void MachineTick::run_action(const Transition& transition) {
    if (transition.action_child) {
        tick_once(run_, branches_[*transition.action_child],
                  R"(was halted, because "do" gets only one tick; give it a state of its own)");
    }
}

void MachineTick::trace(const Transition& transition) {
    run_.trace([&](Tracer& tracer) {
        const auto trace_if_in = [&](std::span<const Transition> list, NodeIndex owner) {
            for (std::size_t index = 0; index < list.size(); ++index) {
                if (&list[index] == &transition) {
                    tracer.take_transition(owner, index);
                }
            }
        };
        trace_if_in(rules_.own->transitions, op_.index);
        trace_if_in(rules_.states[stay_.state]->transitions, branches_[stay_.state].node);
    });
}

const Branch* MachineTick::child_branch() const {
    // A state is the only node of its strand.
    const Instruction& state = run_.code[branches_[stay_.state].entry];
    const std::optional<std::size_t> child = static_cast<const StateNode*>(state.node)->child;
    return child ? &run_.program->branches_of(state)[*child] : nullptr;
}

}  // namespace graft::detail
