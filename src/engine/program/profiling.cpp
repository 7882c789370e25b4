#include "engine/program/profiling.hpp"

#include "engine/program/execution.hpp"
#include "engine/program/hooks.hpp"

namespace graft::detail {

namespace {

Status tick_in_zone(const Op& op, Frame& frame, bool starting) {
    const Execution& run = execution_of(frame);
    const Node& node = run.program->nodes[op.index];
    const OpenZone zone{*run.profiler, ZoneKind::Node, node.type->name.c_str(), node.file->c_str(),
                        node.line};
    return body_of(node)(op, frame, starting);
}

}  // namespace

void add_zones(Program& program) {
    for (Instruction& instruction : program.code) {
        if (instruction.body != nullptr && program.nodes[instruction.index].type->origin == Origin::Game) {
            instruction.tick = instruction.tick == instruction.body ? &tick_in_zone : instruction.tick;
            instruction.body = &tick_in_zone;
        }
    }
}

}  // namespace graft::detail
