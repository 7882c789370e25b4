// StateMachine: choosing and taking transitions.
#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "engine/program/engine.hpp"
#include "engine/program/tracer.hpp"
#include "nodes/registration.hpp"
#include "nodes/remembered_child.hpp"
#include "nodes/state.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

namespace {

struct Stay {
    std::uint32_t state = 0;
    Time entered{};

    void serialize(Archive& archive) {
        archive.field("state", state);
        time_field(archive, "entered", entered);
    }
};

/// The machine's own rules and its states', which the program's nodes own.
struct RuleTable {
    const MachineRules* own = nullptr;
    std::vector<const MachineRules*> states;
};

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
        if (last_) {
            cursors_[*last_] = mark;
            has_marks_ = true;
        }
        last_ = state;
    }
    void clear() {
        last_.reset();
        if (std::exchange(has_marks_, false)) {
            std::ranges::replace(cursors_, mark, Cursor::Fresh);
        }
    }

private:
    static constexpr Cursor mark = Cursor::Succeeded;

    std::span<Cursor> cursors_;
    std::optional<std::size_t> last_;
    bool has_marks_ = false;
};

/// One tick of a machine.
class MachineTick {
public:
    MachineTick(const RuleTable& rules, Context& context, Stay& stay)
        : rules_(rules),
          op_(Access::op(context)),
          run_(execution_of(context)),
          branches_(run_.program->branches_of(instruction_of(op_))),
          stay_(stay),
          open_events_(run_.events),
          no_events_(run_, {}) {}

    void enter(std::size_t state) {
        stay_ = {static_cast<std::uint32_t>(state), run_.now()};
        tick_state({});
    }

    /// False only after loading a save that contradicts itself.
    [[nodiscard]] bool is_in_its_state() const {
        return stay_.state < rules_.states.size() &&
               is_running(cursor_at(run_.block, branches_[stay_.state].cursor));
    }

    /// Takes transitions until none is left to take, and then ticks the state's child.
    Status run_to_completion() {
        EnteredStates entered{
            child_cursors(run_.block, *run_.program, instruction_of(op_)).first(rules_.states.size())};
        while (true) {
            const Transition* transition = choose_for_open_events();
            if (transition != nullptr) {
                entered.clear();
            } else if (transition = choose(std::nullopt);
                       transition == nullptr || would_circle(*transition, entered)) {
                break;
            }
            if (const Status status = take(*transition); status != Status::Running) {
                return status;
            }
            if (!transition->event) {
                entered.add(transition->target);
            }
        }
        tick_state(open_events_);
        return Status::Running;
    }

private:
    void tick_state(std::span<const Event> events) {
        const VisibleEvents visible{run_, events};
        tick_branch(run_, branches_[stay_.state]);
    }

    /// Closes the event for which it finds a transition, and those before it.
    const Transition* choose_for_open_events() {
        for (std::size_t index = 0; index < open_events_.size(); ++index) {
            if (const Transition* transition = choose(open_events_[index])) {
                offer_to_child(open_events_.first(index));
                open_events_ = open_events_.subspan(index + 1);
                return transition;
            }
        }
        return nullptr;
    }

    /// These events would be lost with the state, so a child that names one gets a last tick.
    void offer_to_child(std::span<const Event> events) {
        const Branch* child = child_branch();
        const auto is_named = [&](const Event& event) { return run_.program->names(event, child->node); };
        if (child != nullptr && std::ranges::any_of(events, is_named)) {
            tick_state(events);
        }
    }

    bool would_circle(const Transition& transition, const EnteredStates& entered) {
        if (transition.finish != Status::Running || !entered.contains(transition.target)) {
            return false;
        }
        run_.host->report(
            run_, branches_[stay_.state].node, Notice::CannotSettle,
            "has a transition that leads back to a state which this tick has entered already, so "
            "the machine cannot settle; it stays here until the next tick");
        return true;
    }

    [[nodiscard]] const Transition* choose(std::optional<Event> event) {
        const MachineRules& state = *rules_.states[stay_.state];
        if (state.is_final) {
            return nullptr;
        }
        const Transition* shared = first_that_holds(rules_.own->transitions, event);
        const bool leads_here =
            shared != nullptr && shared->finish == Status::Running && shared->target == stay_.state;
        return shared != nullptr && !leads_here ? shared : first_that_holds(state.transitions, event);
    }

    /// Returns the machine's status.
    Status take(const Transition& transition) {
        if (run_.tracer != nullptr) [[unlikely]] {
            trace(transition);
        }
        halt_strand(run_, cursor_at(run_.block, branches_[stay_.state].cursor));
        if (transition.finish == Status::Running) {
            enter(transition.target);
        }
        return transition.finish;
    }

    void trace(const Transition& transition) {
        const auto trace_if_in = [&](const std::vector<Transition>& list, NodeIndex owner) {
            for (std::size_t index = 0; index < list.size(); ++index) {
                if (&list[index] == &transition) {
                    run_.tracer->take_transition(owner, index);
                }
            }
        };
        trace_if_in(rules_.own->transitions, op_.index);
        trace_if_in(rules_.states[stay_.state]->transitions, branches_[stay_.state].node);
    }

    const Transition* first_that_holds(const std::vector<Transition>& transitions,
                                       std::optional<Event> event) {
        for (const Transition& transition : transitions) {
            if (transition.event == event &&
                !std::ranges::binary_search(transition.except, std::size_t{stay_.state}) &&
                holds(transition)) {
                return &transition;
            }
        }
        return nullptr;
    }

    bool holds(const Transition& transition) {
        if (transition.on_success || transition.on_failure) {
            const Cursor child = child_cursor();
            const bool matches = (transition.on_success && child == Cursor::Succeeded) ||
                                 (transition.on_failure && child == Cursor::Failed);
            if (!matches) {
                return false;
            }
        }
        if (transition.after && run_.now() < stay_.entered + *transition.after) {
            run_.wake_at(stay_.entered + *transition.after);
            return false;
        }
        if (transition.when_child) {
            return tick_branch(run_, branches_[*transition.when_child]) == Status::Success;
        }
        return transition.when == nullptr || evaluate(*transition.when, op_, run_).flag;
    }

    /// Null if the state has no child.
    [[nodiscard]] const Branch* child_branch() const {
        // A state is the only node of its strand.
        const Instruction& state = run_.code[branches_[stay_.state].entry];
        const std::optional<std::size_t> child = static_cast<const StateNode*>(state.node)->child;
        return child ? &run_.program->branches_of(state)[*child] : nullptr;
    }

    [[nodiscard]] Cursor child_cursor() const {
        const Branch* child = child_branch();
        return child != nullptr ? cursor_at(run_.block, child->cursor) : Cursor::Fresh;
    }

    const RuleTable& rules_;
    const Op& op_;
    Execution& run_;
    std::span<const Branch> branches_;
    Stay& stay_;
    /// These are the visible events after the last on which a transition was taken.
    std::span<const Event> open_events_;
    VisibleEvents no_events_;
};

struct StateMachine {
    Param<bool> resume;
    RuleTable rules;

    using State = Stay;
    using Memory = RememberedChild;

    Status tick(Context& context, Stay& stay, Memory& left) const {
        MachineTick machine{rules, context, stay};
        if (context.is_starting() || !machine.is_in_its_state()) {
            halt_children(execution_of(context), instruction_of(Access::op(context)));
            const std::size_t first = std::exchange(left, {}).get().value_or(0);
            machine.enter(first < rules.states.size() ? first : 0);
        }
        return machine.run_to_completion();
    }

    void halt(Stay& stay, Memory& left) const {
        if (resume.literal()) {
            left.set(stay.state);
        }
    }

    static void reloaded(Stay& stay, const ChildMap& children) {
        stay.state = static_cast<std::uint32_t>(children(stay.state).value_or(0));
    }
    void reloaded(Memory& left, const ChildMap& children) const { left.follow(children, resume.literal()); }
};

void link_machine(Node& machine, const std::vector<Node>& nodes) {
    RuleTable& rules = static_cast<StateMachine*>(machine.object.get())->rules;
    rules.own = machine.rules.get();
    for (const NodeIndex child : machine.children) {
        if (nodes[child].is_state()) {
            rules.states.push_back(nodes[child].rules.get());
        }
    }
}

}  // namespace

void add_state_machine_node(BuiltinRegistry& registry) {
    registry.composite<StateMachine>("StateMachine")
        .describe(
            "Runs one of its states at a time, and moves between them by transitions. It runs until a "
            "transition with \"finish\" makes it succeed or fail.")
        .param("resume", &StateMachine::resume, flag("After being halted, start in the state it left."))
        .traits({.runs_one_child = true, .lets_agent_sleep = true});
    Access::core(registry).give_structure("StateMachine", Structure::Machine, &link_machine);
}

}  // namespace graft::detail
