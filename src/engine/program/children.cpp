#include <graft/children.hpp>

#include "engine/program/engine.hpp"
#include "engine/program/guards.hpp"
#include "engine/program/tracer.hpp"
#include "engine/program/watch.hpp"

namespace graft {

using detail::cursor_at;
using detail::execution_of;
using detail::instruction_of;

namespace {

bool is_parent_committed(const detail::Branch& branch, const detail::Execution& run) {
    const detail::Vector<detail::Node>& nodes = run.program->nodes;
    return branch.parent_may_commit &&
           has_committed_child(*run.program, run.block, nodes[nodes[branch.node].parent]);
}

}  // namespace

Status Child::tick() const {
    if (branch_ == nullptr) {
        return Status::Failure;
    }
    detail::Execution& run = execution_of(*frame_);
    if (branch_->is_exclusive && !is_active(cursor_at(run.block, branch_->cursor))) {
        detail::halt_siblings(run, branch_->node);
    }
    return detail::tick_branch(run, *branch_);
}

bool Child::is_retested() const noexcept {
    return branch_ != nullptr && branch_->is_retested &&
           (!branch_->is_trigger || cursor_at(frame_->block, branch_->cursor) == detail::Cursor::Failed) &&
           !is_parent_committed(*branch_, execution_of(*frame_));
}

bool Child::is_committed() const noexcept {
    return branch_ != nullptr && branch_->parent_may_commit &&
           detail::is_committed(*execution_of(*frame_).program, frame_->block,
                                cursor_at(frame_->block, branch_->cursor));
}

bool Children::is_committed() const noexcept {
    const detail::Program& program = *execution_of(*frame_).program;
    return size() > 0 && has_committed_child(program, frame_->block, program.nodes[op_->index]);
}

std::optional<Status> Child::interrupt() const {
    detail::Execution& run = execution_of(*frame_);
    if (branch_ == nullptr || status() == Status::Running || run.program->nodes[branch_->node].is_predicate) {
        return std::nullopt;
    }
    detail::Watch watch{run, branch_->node, branch_->entry, is_parent_committed(*branch_, run)};
    if (!watch.fires()) {
        return std::nullopt;
    }
    if (const std::optional<detail::Position> position = watch.started_up_to()) {
        return status_of(cursor_at(run.block, branch_->cursor) = run_to_exit(run, *position));
    }
    detail::halt_siblings(run, branch_->node);
    return detail::tick_branch(run, *branch_);
}

void Child::rearm_guards() const noexcept {
    if (branch_ != nullptr) {
        detail::rearm_guards(*frame_, execution_of(*frame_).program->nodes[branch_->node]);
    }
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

std::span<double> Children::read_weights() const {
    detail::Execution& run = execution_of(*frame_);
    run.weights.clear();
    for (const detail::Branch& branch : run.program->branches_of(instruction_of(*op_))) {
        double weight = 0;
        if (cursor_at(run.block, branch.cursor) != detail::Cursor::Failed) {
            weight = branch.weight != nullptr ? evaluate(*branch.weight, *op_, run).real : 1;
            run.trace([&](detail::Tracer& tracer) { tracer.weigh(branch.node, weight); });
        }
        run.weights.push_back(weight > 0 ? weight : 0);
    }
    return run.weights;
}

}  // namespace graft
