#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/status.hpp>

namespace graft {

/// Later releases may add kinds.
enum class StepKind : std::uint8_t {
    Started,   ///< The node was ticked while it was not running. For a state: it was entered.
    Returned,  ///< A tick of the node ended with status(). Unless that is `Running`, the node has finished.
    Halted,    ///< For a state: it was left. Children are halted before their parents.
    ServiceRan,
    /// An abort found that the node now wants to run: a sequence whose guard passes, or a predicate.
    GuardFired,
    /// The node is the machine or the state that lists the transition. Leaving and entering follow, if it
    /// has a target.
    TransitionTaken,
    /// The node's parent read its weight().
    Weighed,
};

namespace detail {
struct StepFacts {
    StepKind kind = StepKind::Started;
    Status status = Status::Running;
    bool is_abort_check = false;
    NodeIndex node = no_node;
    NodeIndex cause = no_node;
    std::uint32_t transition = 0;
    std::chrono::nanoseconds time_spent{};
    double weight = 0;
};
}  // namespace detail

/// One thing that happened to one node.
class Step {
public:
    [[nodiscard]] StepKind kind() const noexcept { return facts_.kind; }
    [[nodiscard]] NodeIndex node() const noexcept { return facts_.node; }
    /// For Returned and ServiceRan. A callback that threw has failed.
    [[nodiscard]] Status status() const noexcept { return facts_.status; }
    /// For Halted: the leaf whose result turned the tree away from this node, the node of a GuardFired, or
    /// the parent that stopped it. no_node for a reset, a reload and a removal.
    [[nodiscard]] NodeIndex cause() const noexcept { return facts_.cause; }
    /// For TransitionTaken: which of the node's transitions.
    [[nodiscard]] std::size_t transition() const noexcept { return facts_.transition; }
    /// For Weighed.
    [[nodiscard]] double weight() const noexcept { return facts_.weight; }

    /// Whether the node is only being ticked to see if a guard fires. Its parents are then not running.
    [[nodiscard]] bool is_abort_check() const noexcept { return facts_.is_abort_check; }
    /// For Returned, Halted and ServiceRan: the real time spent in the node's own hook, without its children.
    [[nodiscard]] std::chrono::nanoseconds time_spent() const noexcept { return facts_.time_spent; }

private:
    friend struct detail::Access;
    explicit Step(const detail::StepFacts& facts) noexcept : facts_(facts) {}

    detail::StepFacts facts_;
};

}  // namespace graft
