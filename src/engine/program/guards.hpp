// What an agent remembers of each guard: whether it passed when it was last ticked.
#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail {

/// Stores a guard's result, and returns whether that changed it.
inline bool remember_guard(Frame& frame, std::uint32_t offset, bool passed) {
    const std::byte result{passed ? std::uint8_t{1} : std::uint8_t{0}};
    if (frame.block[offset] == result) {
        return false;
    }
    frame.block[offset] = result;
    frame.stays_awake = true;
    return true;
}

/// Stores the result of a watch of the sequence's guard, and returns whether a pass would fire.
inline bool is_news(Frame& frame, const Node& sequence, bool passed) {
    return remember_guard(frame, sequence.layout.guards_begin, passed) || sequence.guard_has_trigger;
}

/// Makes the guards at and below the node count as not passed.
void rearm_guards(Frame& frame, const Node& node);

/// Makes the sequence's guard count as not passed, if one of its pure members has become false.
void review_guard(Execution& run, const Node& sequence) noexcept;

}  // namespace graft::detail
