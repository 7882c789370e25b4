
#include <algorithm>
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

/// One tick of a machine.
class MachineTick {
public:
    MachineTick(const RuleTable& rules, Context& context, Stay& stay)
        : rules_(rules),
          op_(Access::op(context)),
          run_(execution_of(context)),
          branches_(run_.program->branches_of(instruction_of(op_))),
          stay_(stay) {}

    void enter(std::size_t state) {
        stay_ = {static_cast<std::uint32_t>(state), run_.now()};
        tick_state();
    }

    /// False only after loading a save that contradicts itself.
    [[nodiscard]] bool is_in_its_state() const {
        return stay_.state < rules_.states.size() &&
               is_running(cursor_at(run_.block, branches_[stay_.state].cursor));
    }

    void tick_state() { tick_branch(run_, branches_[stay_.state]); }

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

private:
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

    [[nodiscard]] Cursor child_cursor() const {
        // A state is the only node of its strand.
        const Instruction& state = run_.code[branches_[stay_.state].entry];
        const std::optional<std::size_t> child = static_cast<const StateNode*>(state.node)->child;
        return child ? cursor_at(run_.block, run_.program->branches_of(state)[*child].cursor) : Cursor::Fresh;
    }

    const RuleTable& rules_;
    const Op& op_;
    Execution& run_;
    std::span<const Branch> branches_;
    Stay& stay_;
};

struct StateMachine {
    Param<bool> resume;
    RuleTable rules;

    using State = Stay;
    using Memory = RememberedChild;

    Status tick(Context& context, Stay& stay, Memory& left) const {
        Execution& run = execution_of(context);
        const std::span<const Event> events = run.events;
        const VisibleEvents none{run, {}};
        MachineTick machine{rules, context, stay};
        if (context.is_starting() || !machine.is_in_its_state()) {
            halt_children(run, instruction_of(Access::op(context)));
            const std::size_t first = std::exchange(left, {}).get().value_or(0);
            machine.enter(first < rules.states.size() ? first : 0);
        }
        std::size_t used_up = 0;
        for (std::size_t index = 0; index <= events.size(); ++index) {
            const bool is_event = index < events.size();
            if (const Transition* transition =
                    machine.choose(is_event ? std::optional{events[index]} : std::nullopt)) {
                if (const Status status = machine.take(*transition); status != Status::Running) {
                    return status;
                }
                used_up = is_event ? index + 1 : used_up;
            }
        }
        run.events = events.subspan(used_up);
        machine.tick_state();
        return Status::Running;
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
