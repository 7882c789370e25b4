// How the game answers an action that sleeps while it waits for something, such as a path.
#pragma once

#include <cstdint>

#include <graft/handles.hpp>

namespace graft {

/// Names one request of one running action. It is good for one World::wake(), and is stale once the action
/// has ended or taken another. It stays good through reloads and saves, so the game may store both fields.
struct Ticket {
    AgentId agent{};
    /// The peers of a lockstep game may number their tickets differently.
    std::uint64_t number = 0;

    friend constexpr bool operator==(const Ticket&, const Ticket&) = default;
};

/// Why an action that can sleep is being ticked. If there are several causes, the one listed last counts.
/// Later releases may add causes.
enum class WakeCause : std::uint8_t {
    None,   ///< It was not asleep.
    Alarm,  ///< The time until which it slept has come.
    Edit,   ///< A reload, or a load across a patch, changed its params.
    Load,   ///< It holds a ticket, and was loaded from a save that did not hold the request.
    Wake,   ///< The game called World::wake().
};

}  // namespace graft
