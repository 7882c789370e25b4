#include "engine/program/wrapped_code.hpp"

#include <utility>

namespace graft::detail {

WrappedCode::WrappedCode(std::shared_ptr<const Program> program, TickFunction node_wrapper,
                         TickFunction service_wrapper)
    : program_(std::move(program)), code_(program_->code), resume_points_(program_->resume_points) {
    for (Instruction& instruction : code_) {
        const Node& node = program_->nodes[instruction.index];
        if (node.type->kind == NodeKind::Service) {
            instruction.body = service_wrapper;
        } else if (instruction.body != nullptr || (node.children.empty() && node.is_flow())) {
            instruction.tick = node_wrapper;
        }
    }
    for (ResumePoint& point : resume_points_) {
        point.instruction = &code_[point.position];
    }
}

}  // namespace graft::detail
