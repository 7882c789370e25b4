// A tree as the engine runs it: instructions joined by forward jumps.
#pragma once

#include <cstdint>
#include <limits>

#include <graft/detail/op.hpp>

#include "engine/program/cursor.hpp"

namespace graft::detail {

/// The index of an instruction or, from `first_exit` up, the end of a strand's tick.
using Position = std::uint32_t;
inline constexpr Position first_exit = Position{1} << 31U;

/// The end of a tick that leaves the strand with this cursor.
[[nodiscard]] constexpr Position exit_with(Cursor cursor) {
    return first_exit + bits_of(cursor);
}

/// The end of a recheck whose watch has halted the running node already. The tick goes on from
/// Execution::diverted_to.
inline constexpr Position diverted = exit_with(Cursor::Failed) + 1;

struct Instruction : Op {
    Position on_success = 0;
    Position on_failure = 0;
    Position on_running = 0;
    /// The offset of its strand's cursor.
    std::uint32_t cursor = 0;
    /// Its children, in Program::branches.
    std::uint32_t first_branch = 0;
    std::uint32_t branch_count = 0;
    /// The node's own hooks, where `tick` is a step of the engine that wraps them.
    TickFunction body = nullptr;
};

[[nodiscard]] constexpr bool is_repeated(Wakefulness wakefulness) {
    return wakefulness == Wakefulness::Repeated || wakefulness == Wakefulness::WhileRunning;
}

/// A child of a node with hooks: the start of a strand.
struct Branch {
    Position entry = 0;
    std::uint32_t cursor = 0;
    NodeIndex node = no_node;
    bool is_retested = false;
    bool is_trigger = false;
    /// Starting it halts its siblings, with which it shares room.
    bool is_exclusive = false;
    bool parent_may_commit = false;
    /// Null means 1.
    const Term* weight = nullptr;
};

inline constexpr std::uint32_t no_recheck = std::numeric_limits<std::uint32_t>::max();

/// Code that an ancestor runs on every tick before it resumes: its services, a Sequence's earlier children,
/// aborts. Arriving exactly at `end` means nothing has changed; jumping past it abandons the running node.
struct Recheck {
    Position begin = 0;
    Position end = 0;
    /// The one that runs before it, in Program::rechecks.
    std::uint32_t outer = no_recheck;

    [[nodiscard]] bool empty() const { return end == 0; }
};

/// How a strand goes on from an active cursor.
struct alignas(32) ResumePoint {
    /// The instruction at `position`, which spares a step on the way to a running node.
    const Instruction* instruction = nullptr;
    Position position = 0;
    Recheck recheck;
    /// The node is a leaf that says when it next needs a tick, and there is nothing to recheck.
    bool only_waits = false;
};

}  // namespace graft::detail
