// The bookkeeping around each tick of an action that can sleep.
#pragma once

#include <cstdint>
#include <new>
#include <optional>

#include <graft/detail/op.hpp>
#include <graft/ticket.hpp>

namespace graft::detail {

/// A running action that can sleep keeps this just before its State.
struct Sleep {
    /// It is zero for an action that is awake, and `never` for one that waits for the game.
    Time wake_time{};
    /// Frame::sleeper_ticks at its last tick, which tells whether the sleep began before a call of wake().
    std::uint64_t began = 0;
    /// The number of its ticket, or 0.
    std::uint64_t ticket = 0;
    /// Whatever has ended the sleep early.
    WakeCause cause = WakeCause::None;
    std::optional<Status> answer{};
};

[[nodiscard]] inline Sleep& sleep_of(const Op& op, const Frame& frame) noexcept {
    return object_at<Sleep>(frame.block, op.state - sizeof(Sleep));
}

/// Halts an action whose request a load has lost, so that it can start again.
void halt_for_lost_request(const Op& op, Frame& frame) noexcept;

/// Returns false if the action sleeps through this tick. It may turn the tick into a start.
[[nodiscard]] inline bool begin_sleeper_tick(const Op& op, Frame& frame, bool& starting) noexcept {
    if (!starting) {
        const Sleep& sleep = sleep_of(op, frame);
        if (sleep.cause == WakeCause::None && frame.now() < sleep.wake_time) {
            frame.wake_at(sleep.wake_time);
            return false;
        }
        if (sleep.cause == WakeCause::Load && sleep.ticket == 0) {
            halt_for_lost_request(op, frame);
            starting = true;
        }
    }
    if (starting) {
        ::new (frame.block + op.state - sizeof(Sleep)) Sleep{};
    }
    sleep_of(op, frame).began = ++frame.sleeper_ticks;
    return true;
}

[[nodiscard]] inline Status end_sleeper_tick(const Op& op, Frame& frame, Status status,
                                             Time wake_time) noexcept {
    if (status == Status::Running) {
        Sleep& sleep = sleep_of(op, frame);
        sleep = {wake_time, sleep.began, sleep.ticket};
        frame.wake_at(wake_time);
    }
    return status;
}

}  // namespace graft::detail
