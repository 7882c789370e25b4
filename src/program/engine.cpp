#include "program/engine.hpp"

#include "base/exceptions.hpp"

namespace graft::detail {

namespace {

void halt_node(Execution& run, const Node& node) noexcept {
    const Instruction& instruction = run.code[node.position];
    run.restless = true;
    halt_children(run, instruction);
    try {
        node.type->halt(instruction, run, run.halt_reason);
    } catch (...) {
        report_exception(run, instruction.index);
    }
    halt_children(run, instruction);  // The hook may have started one.
}

}  // namespace

void report_exception(Execution& run, NodeIndex node) noexcept {
    run.restless = true;
    run.host->report(run, node, Notice::Threw, "threw: " + current_exception_text());
}

void halt_strand(Execution& run, Cursor& cursor) noexcept {
    const Cursor before = std::exchange(cursor, Cursor::Fresh);
    if (is_running(before)) {
        halt_node(run, run.program->nodes[node_of(before)]);
    }
}

void abandon(Execution& run, Cursor& cursor, Cursor before) noexcept {
    // Callbacks may inspect their agent, so a cursor never names a parent whose state is gone.
    cursor = Cursor::Fresh;
    halt_strand(run, before);
}

void halt_children(Execution& run, const Instruction& parent) noexcept {
    for (const Branch& branch : run.program->branches_of(parent)) {
        Cursor& cursor = cursor_at(run.block, branch.cursor);
        if (is_active(cursor)) {
            halt_strand(run, cursor);
        }
    }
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
    return status_of(tick_strand(run, branch.entry, cursor_at(run.block, branch.cursor)));
}

bool run_probe(Execution& run, Position probe) noexcept {
    return run_until(run, probe, first_exit) == exit_with(Cursor::Succeeded);
}

}  // namespace graft::detail
