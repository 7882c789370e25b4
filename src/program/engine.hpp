// The interpreter. Its hot half is inline, so that the world's loop over agents contains it.
#pragma once

#include <utility>

#include "program/block.hpp"
#include "program/execution.hpp"

#if defined(__GNUC__)
#define GRAFT_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define GRAFT_ALWAYS_INLINE inline
#endif

namespace graft::detail {

/// Logs the exception being handled.
void report_exception(Execution& run, NodeIndex node) noexcept;

/// Halts what the strand is running, children first, and leaves it Fresh.
void halt_strand(Execution& run, Cursor& cursor) noexcept;

/// Halts the node's running children. Those that finished keep their status.
void halt_children(Execution& run, const Instruction& parent) noexcept;

/// Runs a recheck and those outside it. Returns `recheck.end` if they leave the running node alone.
[[nodiscard]] Position run_rechecks(Execution& run, const Recheck& recheck) noexcept;

/// Ticks one instruction, and returns where to go next.
GRAFT_ALWAYS_INLINE Position step(Execution& run, const Instruction& instruction, bool starting) noexcept {
    try {
        // Branches, which the processor predicts, are faster here than a table indexed by the status.
        const Status status = instruction.tick(instruction, run, starting);
        if (status == Status::Running) {
            return instruction.on_running;
        }
        if (status == Status::Success) {
            return instruction.on_success;
        }
    } catch (...) {
        report_exception(run, instruction.index);
    }
    return instruction.on_failure;
}

/// Starts nodes from `position` on, until control reaches or passes `end`.
GRAFT_ALWAYS_INLINE Position run_until(Execution& run, Position position, Position end) noexcept {
    const Instruction* const code = run.code;
    while (position < end) {
        position = step(run, code[position], true);
    }
    return position;
}

/// Does what the ancestors of an active strand's node must do first, then ticks that node or halts it.
GRAFT_ALWAYS_INLINE Position resume(Execution& run, Cursor cursor) noexcept {
    const ResumePoint& point = run.resume_points[bits_of(cursor)];
    const Recheck& recheck = point.recheck;
    if (!recheck.empty()) {
        const Position reached = recheck.outer == no_recheck ? run_until(run, recheck.begin, recheck.end)
                                                             : run_rechecks(run, recheck);
        if (reached != recheck.end) {
            halt_strand(run, cursor);
            return reached;
        }
    }
    return is_running(cursor) ? step(run, run.code[point.position], false) : point.position;
}

/// One tick of the strand that starts at `entry`.
GRAFT_ALWAYS_INLINE Cursor tick_strand(Execution& run, Position entry, Cursor& cursor) noexcept {
    // Callbacks may inspect their agent, so the cursor must never name a node that has finished.
    const Cursor before = std::exchange(cursor, Cursor::Fresh);
    const Position start = is_active(before) ? resume(run, before) : entry;
    const Cursor after{run_until(run, start, first_exit) - first_exit};
    cursor = after;
    if (after != before) {
        run.restless = true;
    }
    return after;
}

/// tick_strand() for a child.
Status tick_branch(Execution& run, const Branch& branch) noexcept;

/// Runs a strand of predicates, which needs no cursor.
[[nodiscard]] bool run_probe(Execution& run, Position probe) noexcept;

}  // namespace graft::detail
