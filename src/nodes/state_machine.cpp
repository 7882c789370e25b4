#include <cstdint>
#include <utility>
#include <vector>

#include "engine/program/engine.hpp"
#include "nodes/machine_tick.hpp"
#include "nodes/registration.hpp"
#include "types/catalog.hpp"

namespace graft::detail {
namespace {

/// Where a machine that resumes was halted.
struct LeftOff {
    RememberedChild state;
    RememberedChild previous;

    /// It is one number, whose upper half is 0 without a previous state, as in every save of release 1.0.
    void serialize(Archive& archive) {
        static constexpr std::uint32_t none = ~std::uint32_t{0};
        const auto half = [](const RememberedChild& child) {
            return static_cast<std::uint32_t>(child.get().value_or(none));
        };
        std::uint64_t both = (std::uint64_t{half(previous) + 1U} << 32U) | half(state);
        archive.value(both);
        state.set(static_cast<std::uint32_t>(both));
        previous.set(static_cast<std::uint32_t>(both >> 32U) - 1U);
    }
};

struct StateMachine {
    Param<bool> resume;
    RuleTable rules;

    using State = Stay;
    using Memory = LeftOff;

    Status tick(Context& context, Stay& stay, LeftOff& left) const {
        MachineTick machine{rules, context, stay};
        if (context.is_starting() || !machine.is_in_its_state()) {
            halt_children(execution_of(context), instruction_of(Access::op(context)));
            const auto [state, previous] = std::exchange(left, {});
            const std::size_t last_state = state.get().value_or(rules.states.size());
            const bool resumes = last_state < rules.states.size();
            stay.previous = resumes ? previous : RememberedChild{};
            machine.enter(resumes ? last_state : 0);
        }
        return machine.run_to_completion();
    }

    void halt(Stay& stay, LeftOff& left) const {
        if (resume.literal()) {
            left.state.set(stay.state);
            left.previous = stay.previous;
        }
    }

    static void reloaded(Stay& stay, const ChildMap& children) {
        stay.state = static_cast<std::uint32_t>(children(stay.state).value_or(0));
        stay.previous.follow(children, true);
    }

    void reloaded(LeftOff& left, const ChildMap& children) const {
        left.state.follow(children, resume.literal());
        left.previous.follow(children, left.state.get().has_value());
    }
};

void link_machine(Node& machine, const Vector<Node>& nodes) {
    RuleTable& rules = static_cast<StateMachine*>(machine.object.get())->rules;
    rules.own = machine.rules.get();
    rules.may_commit = machine.may_commit;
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
