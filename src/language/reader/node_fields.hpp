// Fields of a node that are the same in its file and in a linked tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/event.hpp>
#include <graft/status.hpp>

#include "base/string.hpp"

namespace graft::detail {

struct Abort {
    bool self = false;
    bool lower_priority = false;
};

/// What makes a node the same one in another version of its file.
struct NodeIdentity {
    String id;
    /// Its place under a parent whose children are not a list: "child", "enter", or a state's name.
    String label;
    /// A SubTree's `tree`.
    String subtree;

    /// These three come from Fingerprints.
    std::uint64_t fingerprint = 0;
    std::uint64_t fingerprint_with_notes = 0;
    /// A save of release 1.0 does not know them for a node that has since been edited.
    std::optional<Vector<std::uint32_t>> settings{};
    /// A state's `was`.
    Vector<String> former_names{};
};

/// Where a transition leads. `State` is its `target`, and `None` leaves the machine where it is.
enum class Goal : std::uint8_t { None, State, Back, Success, Failure };

/// The triggers and target of a transition, which need no names resolved but those of states.
struct TransitionRule {
    std::optional<Event> event;
    bool on_success = false;
    bool on_failure = false;
    std::optional<Time> after;
    /// This is its `for`.
    std::optional<Time> held_for;
    /// These say which children of the machine are its predicate and its `do`.
    std::optional<std::size_t> when_child;
    std::optional<std::size_t> action_child;
    bool is_forced = false;
    /// Sorted indexes of states.
    Vector<std::size_t> except;

    Goal goal = Goal::None;
    std::size_t target = 0;

    [[nodiscard]] bool leads_to(std::size_t state) const { return goal == Goal::State && target == state; }
    [[nodiscard]] bool finishes() const { return goal == Goal::Success || goal == Goal::Failure; }
};

}  // namespace graft::detail
