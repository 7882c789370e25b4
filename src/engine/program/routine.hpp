#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <graft/detail/op.hpp>

namespace graft::detail {

/// One call of a leaf, and its result; or a service, which runs if it is due. A leaf that finishes was
/// started by the same call.
class RoutineCall {
public:
    /// Only instructions before this one can be part of a routine.
    static constexpr std::uint32_t position_limit = 1U << 14U;

    RoutineCall() = default;
    RoutineCall(std::uint32_t position, Status status)
        : bits_(static_cast<std::uint16_t>((position << 2U) | static_cast<unsigned>(status))) {}
    [[nodiscard]] static RoutineCall of_service(std::uint32_t position) {
        return {position, static_cast<Status>(service)};
    }

    [[nodiscard]] std::uint32_t position() const { return bits_ >> 2U; }
    [[nodiscard]] bool is_service() const { return (bits_ & 3U) == service; }
    /// This is for a leaf.
    [[nodiscard]] Status status() const { return static_cast<Status>(bits_ & 3U); }

private:
    static constexpr unsigned service = 3;

    std::uint16_t bits_ = 0;
};

/// The calls of the game that a tick made, in order.
struct RoutineCalls {
    std::uint8_t count = 0;
    bool has_leaves = false;
    std::array<RoutineCall, 13> calls{};

    [[nodiscard]] std::span<const RoutineCall> all() const { return {calls.data(), count}; }
};

/// Most ticks change nothing in the tree: its quiet nodes decide as before, and lead to the same few calls of
/// the game. After one such tick, the agent makes only those calls, for as long as they give the same results
/// and nothing changes that the quiet nodes read. An agent whose routine has no leaves sleeps between its
/// services.
struct Routine {
    /// At this time on the agent's clock, a quiet node would do something else.
    Time until{};
    /// Before this time, only the leaves need calling.
    Time leaves_only_until{};
    Inputs reads = 0;
    /// The globals were last looked at in this version.
    std::uint32_t globals_version = 0;
    RoutineCalls calls;
};

}  // namespace graft::detail
