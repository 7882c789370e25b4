#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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
    /// A watch stopped at this decorator, since it would refuse to tick its child.
    Refused,
};

/// A key or an event's field, as it was when a step tested it.
struct TestedValue {
    /// Such as "hp" or "Hit.amount".
    std::string name;
    /// A long value is cut short, and then ends in "…".
    std::string json;
};

namespace detail {
struct StepReasons {
    std::string explanation;
    std::vector<TestedValue> tested;
};

struct StepFacts {
    StepKind kind = StepKind::Started;
    Status status = Status::Running;
    bool is_abort_check = false;
    NodeIndex node = no_node;
    NodeIndex cause = no_node;
    std::uint32_t transition = 0;
    std::chrono::nanoseconds time_spent{};
    double weight = 0;
    std::shared_ptr<const StepReasons> reasons{};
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

    /// For Returned, ServiceRan and Refused: what the node told Context::explain(), if anything.
    [[nodiscard]] std::string_view explanation() const noexcept {
        return facts_.reasons ? std::string_view{facts_.reasons->explanation} : std::string_view{};
    }
    /// The values that were read by a condition's params, a weight, or a transition's `when` expression.
    [[nodiscard]] std::span<const TestedValue> tested() const noexcept {
        return facts_.reasons ? std::span{facts_.reasons->tested} : std::span<const TestedValue>{};
    }

    /// Whether the node is only being ticked to see if a guard fires. Its parents are then not running.
    [[nodiscard]] bool is_abort_check() const noexcept { return facts_.is_abort_check; }
    /// For Returned, Halted and ServiceRan: the real time spent in the node's own hook, without its children.
    [[nodiscard]] std::chrono::nanoseconds time_spent() const noexcept { return facts_.time_spent; }

private:
    friend struct detail::Access;
    explicit Step(detail::StepFacts facts) noexcept : facts_(std::move(facts)) {}

    detail::StepFacts facts_;
};

}  // namespace graft
