#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <graft/fwd.hpp>
#include <graft/time.hpp>

namespace graft {

/// What a tick of a node returns.
enum class Status : std::uint8_t { Failure, Success, Running };

/// Why a running node was stopped before it finished. Later releases may add reasons.
enum class HaltReason : std::uint8_t {
    Preempted,  ///< The tree went on with something else.
    Reset,      ///< The agent was reset, or given another tree.
    Reload,     ///< An edit removed the node.
    Removed,    ///< The agent was removed, or its world destroyed.
    Threw,      ///< The node's own `start` or `tick` threw.
    Load,       ///< The action was saved while it waited for a wake, and now starts again.
    Replaced,   ///< The key from which a SubTree took its tree now holds another.
};

/// "success", "failure" or "running".
[[nodiscard]] std::string_view to_string(Status status) noexcept;
/// "preempted", "reset", "reload", "removed", "threw", "load" or "replaced".
[[nodiscard]] std::string_view to_string(HaltReason reason) noexcept;

/// How a run of a node ended: with a status, or by a halt.
class Ending {
public:
    constexpr explicit Ending(Status status) noexcept : status_(status) {}
    constexpr explicit Ending(HaltReason reason) noexcept : reason_(reason) {}

    /// `Success` or `Failure`; empty if it was halted.
    [[nodiscard]] constexpr std::optional<Status> status() const noexcept { return status_; }
    /// Empty if it finished.
    [[nodiscard]] constexpr std::optional<HaltReason> halt_reason() const noexcept { return reason_; }

private:
    std::optional<Status> status_;
    std::optional<HaltReason> reason_;
};

/// The return type of an action that may sleep: a Status, or the result of Context::sleep().
class Outcome {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): `return Status::Success;` must work.
    constexpr Outcome(Status status) noexcept : status_(status) {}

    [[nodiscard]] constexpr Status status() const noexcept { return status_; }

private:
    friend class Context;
    friend struct detail::Access;
    constexpr explicit Outcome(Time wake_time) noexcept : status_(Status::Running), wake_time_(wake_time) {}

    Status status_;
    /// While running, the action is not ticked before this time on the agent's clock.
    Time wake_time_{};
};

}  // namespace graft
