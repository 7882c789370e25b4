#include "engine/compile/assembler.hpp"

namespace graft::detail {

namespace {

Recheck stored(const PendingRecheck& recheck) {
    return {Assembler::unresolved(recheck.begin), Assembler::unresolved(recheck.end), recheck.outer};
}

}  // namespace

// Label 0 is what fields that are never set hold, and resolves to position 0.
Assembler::Assembler(Program& program)
    : program_(program),
      positions_{0, exit_with(Cursor::Succeeded), exit_with(Cursor::Failed)},
      strand_exits_{Label{1}, Label{2}} {
    program.code.reserve(program.nodes.size());
    program.resume_points.resize(bits_of(running_at(static_cast<NodeIndex>(program.nodes.size()))));
}

Label Assembler::new_label() {
    positions_.push_back(0);
    return Label{static_cast<std::uint32_t>(positions_.size() - 1)};
}

void Assembler::place(Label label) {
    positions_[unresolved(label)] = static_cast<Position>(program_.code.size());
}

Instruction& Assembler::add(TickFunction tick, NodeIndex node, Exits exits) {
    Instruction& instruction = program_.code.emplace_back();
    instruction.tick = tick;
    instruction.index = node;
    instruction.on_success = unresolved(exits.success);
    instruction.on_failure = unresolved(exits.failure);
    instruction.on_running = exit_with(running_at(node));
    return instruction;
}

PendingRecheck Assembler::extend(const PendingRecheck& outer, Label begin, Label end) {
    if (begin == end) {
        return outer;
    }
    if (outer.begin == outer.end) {
        return {begin, end};
    }
    if (outer.end == begin) {
        return {outer.begin, end, outer.outer};
    }
    return {begin, end, store(outer)};
}

std::uint32_t Assembler::store(const PendingRecheck& recheck) {
    program_.rechecks.push_back(stored(recheck));
    return static_cast<std::uint32_t>(program_.rechecks.size() - 1);
}

ResumePoint& Assembler::set_resume_point(Cursor cursor, Label position, const PendingRecheck& recheck) {
    return program_.resume_points[bits_of(cursor)] = {.position = unresolved(position),
                                                      .recheck = stored(recheck)};
}

void Assembler::resolve() {
    const auto fix = [&](auto&... positions) { ((positions = positions_[positions]), ...); };
    for (Instruction& instruction : program_.code) {
        fix(instruction.on_success, instruction.on_failure);
    }
    for (Recheck& recheck : program_.rechecks) {
        fix(recheck.begin, recheck.end);
    }
    for (ResumePoint& point : program_.resume_points) {
        fix(point.position, point.recheck.begin, point.recheck.end);
        point.instruction = &program_.code[point.position];
    }
    for (Branch& branch : program_.branches) {
        fix(branch.entry);
    }
    for (Node& node : program_.nodes) {
        fix(node.probe);
    }
    fix(program_.entry);
}

}  // namespace graft::detail
