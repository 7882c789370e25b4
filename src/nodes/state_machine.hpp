// A machine's children are its states, then the predicates of its transitions. A state is a node of its own:
// starting it is entering, and halting it is leaving. So reloads and saves need nothing special for machines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <graft/event.hpp>
#include <graft/status.hpp>

#include "program/node.hpp"

namespace graft::detail {

/// The triggers and target of a transition, which need no names resolved but those of states.
struct TransitionRule {
    std::optional<Event> event;
    bool on_success = false;
    bool on_failure = false;
    std::optional<Time> after;
    /// Which child of the machine is its predicate.
    std::optional<std::size_t> when_child;
    /// Sorted indexes of states.
    std::vector<std::size_t> except;

    std::size_t target = 0;
    /// Running, unless it finishes the machine.
    Status finish = Status::Running;
};

struct Transition : TransitionRule {
    const Term* when = nullptr;
};

struct StateRules {
    bool is_final = false;
    std::vector<Transition> transitions;
};

struct MachineRules {
    std::vector<Transition> transitions;
    std::vector<StateRules> states;
};

/// The type of a machine's states. Tree files cannot name it.
[[nodiscard]] const NodeType& state_type();

/// These complete a node whose children are known.
void configure_machine(Node& machine, MachineRules rules);
void configure_state(Node& state, const std::vector<Node>& nodes);

}  // namespace graft::detail
