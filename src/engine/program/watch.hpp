// Guards and watches: how a branch that was passed over takes control back.
#pragma once

#include "engine/program/block.hpp"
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

/// Makes the guards at and below the node count as not passed.
void rearm_guards(Frame& frame, const Node& node);

[[nodiscard]] bool watch_fires(Execution& run, const Node& node);

}  // namespace graft::detail
