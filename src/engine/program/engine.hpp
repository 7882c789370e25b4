// The interpreter. Its hot half is inline, so that the world's loop over agents contains it.
#pragma once

#include <utility>

#include "base/exceptions.hpp"
#include "base/inlining.hpp"
#include "engine/program/block.hpp"
#include "engine/program/execution.hpp"
#include "engine/program/hooks.hpp"

namespace graft::detail {

/// Logs the exception being handled.
void report_exception(Execution& run, NodeIndex node) noexcept;

template <class Work>
void logging_throws(Execution& run, NodeIndex node, const Work& work) noexcept {
    GRAFT_TRY {
        work();
    }
    GRAFT_CATCH(...) {
        report_exception(run, node);
    }
}

/// Deals with the exception being handled, which the instruction's tick threw: it halts the node, which then
/// fails.
void recover(Execution& run, const Instruction& instruction) noexcept;

/// Halts what the strand is running, children first, and leaves it Fresh. Only a trace needs to know that the
/// flow nodes above `outermost` go on.
void halt_strand(Execution& run, Cursor& cursor, NodeIndex outermost = 0) noexcept;

/// Halts the node's running children. Those that finished keep their status.
void halt_children(Execution& run, const Instruction& parent) noexcept;

/// Halts the other running children of the node's parent, which has hooks.
void halt_siblings(Execution& run, NodeIndex node) noexcept;

/// Runs a recheck and those outside it. Returns `recheck.end` if they leave the running node alone.
[[nodiscard]] Position run_rechecks(Execution& run, const Recheck& recheck) noexcept;

/// Ticks one instruction, and returns where to go next.
GRAFT_ALWAYS_INLINE Position step(Execution& run, const Instruction& instruction, bool starting) noexcept {
    GRAFT_TRY {
        // Branches, which the processor predicts, are faster here than a table indexed by the status.
        const Status status = instruction.tick(instruction, run, starting);
        if (status == Status::Running) {
            return instruction.on_running;
        }
        if (status == Status::Success) {
            return instruction.on_success;
        }
    }
    GRAFT_CATCH(...) {
        recover(run, instruction);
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

/// Halts the node at which a strand was, and the flow nodes that control has left.
void abandon(Execution& run, Cursor before) noexcept;

/// A strand's rechecks have led to `position`, away from its running node. Returns where the tick goes on.
[[nodiscard]] Position turn_away(Execution& run, Cursor& cursor, Cursor before, Position position) noexcept;

/// Starts nodes from `position` on, and returns the cursor with which the strand's tick ends.
GRAFT_ALWAYS_INLINE Cursor run_to_exit(Execution& run, Position position) noexcept {
    return Cursor{run_until(run, position, first_exit) - first_exit};
}

/// One tick of the strand that starts at `entry`.
GRAFT_ALWAYS_INLINE Cursor tick_strand(Execution& run, const Position& entry, Cursor& cursor) noexcept {
    const Cursor before = cursor;
    Position position = 0;
    if (is_active(before)) [[likely]] {
        const ResumePoint& point = run.resume_points[bits_of(before)];
        const Recheck& recheck = point.recheck;
        if (!recheck.empty()) {
            position = recheck.outer == no_recheck ? run_until(run, recheck.begin, recheck.end)
                                                   : run_rechecks(run, recheck);
        }
        if (position != recheck.end) [[unlikely]] {
            position = turn_away(run, cursor, before, position);
        } else if (!is_running(before)) [[unlikely]] {
            position = point.position;
        } else {
            position = step(run, *point.instruction, false);
            if (position == exit_with(before)) [[likely]] {
                return cursor = before;
            }
        }
    } else {
        position = entry;
    }
    cursor = run_to_exit(run, position);
    if (cursor != before) {
        run.stays_awake = true;
    }
    return cursor;
}

/// tick_strand() for a child.
Status tick_branch(Execution& run, const Branch& branch) noexcept;

/// Runs a strand of predicates, which needs no cursor.
[[nodiscard]] bool run_probe(Execution& run, Position probe) noexcept;

}  // namespace graft::detail
