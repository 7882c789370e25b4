// Fields of a node that are the same in its file and in a linked tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/event.hpp>
#include <graft/status.hpp>

namespace graft::detail {

struct Abort {
    bool self = false;
    bool lower_priority = false;
};

/// What makes a node the same one in another version of its file.
struct NodeIdentity {
    std::string id;
    /// Its place under a parent whose children are not a list: "child", "enter", or a state's name.
    std::string label;
    /// A SubTree's `tree`.
    std::string subtree;
    /// These three come from Fingerprints.
    std::uint64_t fingerprint = 0;
    std::uint64_t fingerprint_with_notes = 0;
    /// A save of release 1.0 does not know them for a node that has since been edited.
    std::optional<std::vector<std::uint32_t>> settings{};
    /// A state's `was`.
    std::vector<std::string> former_names{};
};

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

}  // namespace graft::detail
