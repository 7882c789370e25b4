#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <graft/detail/op.hpp>

namespace graft::detail {

/// One call of a leaf, and its result. A leaf that finishes was started by the same call.
class RoutineCall {
public:
    /// Only instructions before this one can be part of a routine.
    static constexpr std::uint32_t position_limit = 1U << 14U;

    RoutineCall() = default;
    RoutineCall(std::uint32_t position, Status status)
        : bits_(static_cast<std::uint16_t>((position << 2U) | static_cast<unsigned>(status))) {}

    [[nodiscard]] std::uint32_t position() const { return bits_ >> 2U; }
    [[nodiscard]] Status status() const { return static_cast<Status>(bits_ & 3U); }

private:
    std::uint16_t bits_ = 0;
};

/// The calls of the game that a tick made, in order.
struct RoutineCalls {
    std::uint16_t count = 0;
    std::array<RoutineCall, 9> calls{};

    [[nodiscard]] std::span<const RoutineCall> all() const { return {calls.data(), count}; }
};

/// Most ticks change nothing in the tree: its quiet nodes decide as before, and lead to the same few calls of
/// the game. After one such tick, the agent makes only those calls, for as long as they give the same results
/// and nothing changes that the quiet nodes read. An agent whose routine has no calls sleeps.
struct Routine {
    /// At this time on the agent's clock, a quiet node would do something else.
    Time until{};
    Inputs reads = 0;
    /// The globals were last looked at in this version.
    std::uint32_t globals_version = 0;
    RoutineCalls calls;
};

}  // namespace graft::detail
