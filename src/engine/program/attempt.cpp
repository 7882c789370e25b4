#include "engine/program/attempt.hpp"

#include <utility>

#include "engine/program/engine.hpp"
#include "engine/program/tracer.hpp"

namespace graft::detail {

std::optional<Position> Attempt::start(Position entry) noexcept {
    Cursor& cursor = cursor_at(run_.block, run_.program->nodes[child_].layout.cursor);
    before_ = std::exchange(cursor, Cursor::Fresh);
    outer_ = std::exchange(run_.attempt, this);
    const Position position = advance(child_, entry);
    if (stage_ == Stage::Undecided && !is_failure(position)) {
        commit();
    }
    run_.attempt = outer_;
    if (stage_ == Stage::Committed) {
        return position;
    }
    cursor = before_;
    return std::nullopt;
}

std::optional<Status> Attempt::intercept(const Branch& branch) noexcept {
    Cursor& cursor = cursor_at(run_.block, branch.cursor);
    if (stage_ == Stage::Undecided && run_.program->nodes[branch.node].parent == gate_) {
        commit();
    }
    if (!leads_to_gate(branch.node) || is_active(cursor)) {
        return std::nullopt;
    }
    const Position position = advance(branch.node, branch.entry);
    cursor = stage_ == Stage::Refused ? Cursor::Failed : run_to_exit(run_, position);
    return status_of(cursor);
}

void Attempt::note_return(NodeIndex decorator, Status status) noexcept {
    if (stage_ != Stage::Undecided || !leads_to_gate(decorator)) {
        return;
    }
    if (status == Status::Failure) {
        stage_ = Stage::Refused;
        refuser_ = decorator;
    } else {
        commit();
    }
}

bool Attempt::is_code_of(NodeIndex node, Position position) const {
    return position < first_exit && run_.program->encloses(node, run_.code[position].index);
}

Position Attempt::advance(NodeIndex top, Position position) noexcept {
    while (stage_ == Stage::Undecided && is_code_of(top, position)) {
        position = step(run_, run_.code[position], true);
    }
    if (stage_ == Stage::Refused) {
        run_.trace([&](Tracer& tracer) { tracer.fail_up_to(top); });
        // A decorator above the gate, such as one that repeats, may have gone on running.
        halt_strand(run_, cursor_at(run_.block, run_.program->nodes[top].layout.cursor), top);
    }
    return position;
}

bool Attempt::is_failure(Position position) const {
    return run_.program->begins_strand(child_) ? position == exit_with(Cursor::Failed)
                                               : is_code_of(run_.program->nodes[child_].parent, position);
}

void Attempt::commit() noexcept {
    stage_ = Stage::Committed;
    run_.attempt = outer_;
    if (run_.program->begins_strand(child_)) {
        halt_siblings(run_, child_);
    } else {
        abandon(run_, before_);
    }
}

}  // namespace graft::detail
