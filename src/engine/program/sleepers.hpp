// Ending the sleep of an agent's actions from outside its tick. The caller then wakes the agent.
#pragma once

#include <cstddef>
#include <cstdint>

#include <graft/detail/sleep.hpp>

#include "engine/program/program.hpp"

namespace graft::detail {

/// For a running action that can sleep.
[[nodiscard]] inline Sleep& sleep_of(const Node& action, std::byte* block) {
    return object_at<Sleep>(block, action.layout.state - sizeof(Sleep));
}

/// Ends the sleeps with no time set that began no later than `asked_at`, a value of Frame::sleeper_ticks.
void wake_untimed(const Program& program, std::byte* block, std::uint64_t asked_at);
/// Returns null for a stale ticket.
[[nodiscard]] Sleep* find_sleep(const Program& program, std::byte* block, std::uint64_t ticket);
/// Tells the actions that wait for the game that their requests are gone.
void wake_after_load(const Program& program, std::byte* block);
/// Wakes an action whose params have changed, if it is asleep.
void wake_after_edit(Sleep& sleep);

}  // namespace graft::detail
