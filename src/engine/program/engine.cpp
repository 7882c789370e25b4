#include "engine/program/engine.hpp"

#include "base/exceptions.hpp"
#include "engine/program/attempt.hpp"
#include "engine/program/tracer.hpp"

namespace graft::detail {

namespace {

void halt_if_running(Execution& run, Cursor cursor) noexcept {
    if (is_running(cursor)) {
        halt_node(run, run.code[run.program->nodes[node_of(cursor)].position], run.halt_reason);
    }
}

}  // namespace

void report_exception(Execution& run, NodeIndex node) noexcept {
    run.stays_awake = true;
    run.host->report(run, node, Notice::Threw, "threw: " + current_exception_text());
}

void recover(Execution& run, const Instruction& instruction) noexcept {
    report_exception(run, instruction.index);
    const bool has_started = !std::exchange(run.is_making_state, false);
    // The engine's own steps have no hooks.
    if (has_started && instruction.body != nullptr) {
        halt_node(run, instruction, HaltReason::Threw);
    }
}

void halt_strand(Execution& run, Cursor& cursor, NodeIndex outermost) noexcept {
    const Cursor before = std::exchange(cursor, Cursor::Fresh);
    if (run.is_traced() && is_active(before)) [[unlikely]] {
        run.trace([&](Tracer& tracer) {
            const Tracer::Halting halting = tracer.begin_halt(node_of(before), run.halt_reason);
            halt_if_running(run, before);
            tracer.end_halt(node_of(before), outermost, halting);
        });
    } else {
        halt_if_running(run, before);
    }
}

void abandon(Execution& run, Cursor before) noexcept {
    NodeIndex outermost = 0;
    run.trace([&](Tracer& tracer) { outermost = tracer.begin_abandoning(node_of(before)); });
    halt_strand(run, before, outermost);
}

Position turn_away(Execution& run, Cursor& cursor, Cursor before, Position position) noexcept {
    if (position == diverted) {
        return run.diverted_to;
    }
    // Callbacks may inspect their agent, so a cursor never names a parent whose state is gone.
    cursor = Cursor::Fresh;
    abandon(run, before);
    return position;
}

void halt_children(Execution& run, const Instruction& parent) noexcept {
    const std::span<Cursor> cursors = child_cursors(run.block, *run.program, parent);
    for_each_cursor(cursors, Cursor::FirstActive, [&](std::size_t rank) { halt_strand(run, cursors[rank]); });
}

void halt_siblings(Execution& run, NodeIndex node) noexcept {
    const Node& spared = run.program->nodes[node];
    const std::span<Cursor> cursors = child_cursors(run.block, run.program->nodes[spared.parent]);
    for_each_cursor(cursors, Cursor::FirstActive, [&](std::size_t rank) {
        if (rank != spared.rank) {
            halt_strand(run, cursors[rank]);
        }
    });
}

Position run_rechecks(Execution& run, const Recheck& recheck) noexcept {
    if (recheck.outer != no_recheck) {
        const Recheck& outer = run.program->rechecks[recheck.outer];
        const Position reached = run_rechecks(run, outer);
        if (reached != outer.end) {
            return reached;
        }
    }
    return run_until(run, recheck.begin, recheck.end);
}

Status tick_branch(Execution& run, const Branch& branch) noexcept {
    if (run.attempt != nullptr) [[unlikely]] {
        if (const std::optional<Status> status = run.attempt->intercept(branch)) {
            return *status;
        }
    }
    return status_of(tick_strand(run, branch.entry, cursor_at(run.block, branch.cursor)));
}

bool run_probe(Execution& run, Position probe) noexcept {
    return run_to_exit(run, probe) == Cursor::Succeeded;
}

}  // namespace graft::detail
