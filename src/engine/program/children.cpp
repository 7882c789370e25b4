#include <graft/children.hpp>

#include "engine/program/engine.hpp"

namespace graft {

using detail::cursor_at;
using detail::execution_of;
using detail::instruction_of;

Status Child::tick() const {
    return branch_ != nullptr ? detail::tick_branch(execution_of(*frame_), *branch_) : Status::Failure;
}

void Child::halt() const {
    if (branch_ != nullptr) {
        detail::halt_strand(execution_of(*frame_), cursor_at(frame_->block, branch_->cursor));
    }
}

std::optional<Status> Child::status() const noexcept {
    return branch_ != nullptr ? detail::last_status(cursor_at(frame_->block, branch_->cursor)) : std::nullopt;
}

std::size_t Children::size() const noexcept {
    return instruction_of(*op_).branch_count;
}

Child Children::operator[](std::size_t index) const {
    detail::Execution& run = execution_of(*frame_);
    const auto branches = run.program->branches_of(instruction_of(*op_));
    if (index >= branches.size()) [[unlikely]] {
        run.host->report(run, op_->index, detail::Notice::NoSuchChild, "asked for a child past its last one");
        return detail::Access::child(nullptr, run);
    }
    return detail::Access::child(&branches[index], run);
}

std::optional<std::size_t> Children::running() const noexcept {
    const auto cursors =
        detail::child_cursors(frame_->block, *execution_of(*frame_).program, instruction_of(*op_));
    const std::size_t rank = detail::find_cursor(cursors, 0, detail::Cursor::FirstActive);
    return rank < cursors.size() ? std::optional{rank} : std::nullopt;
}

}  // namespace graft
