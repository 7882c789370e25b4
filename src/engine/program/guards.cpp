#include "engine/program/guards.hpp"

#include <algorithm>
#include <span>

#include "base/exceptions.hpp"
#include "engine/program/engine.hpp"

namespace graft::detail {

void rearm_guards(Frame& frame, const Node& node) {
    for (std::uint32_t offset = node.layout.guards_begin; offset < node.layout.guards_end; ++offset) {
        remember_guard(frame, offset, false);
    }
}

void review_guard(Execution& run, const Node& sequence) noexcept {
    const auto is_false = [&](NodeIndex index) {
        const Node& member = run.program->nodes[index];
        if (!member.is_pure) {
            return false;
        }
        // This is no tick of the node, so it runs from the code that is not traced.
        const Instruction& test = run.program->code[member.position];
        run.stays_awake = run.stays_awake || !test.is_quiet();
        GRAFT_TRY {
            return test.body(test, run, true) == Status::Failure;
        }
        GRAFT_CATCH(...) {
            report_exception(run, index);
            return true;
        }
    };
    const std::uint32_t result = sequence.layout.guards_begin;
    if (run.block[result] != std::byte{0} &&
        std::ranges::any_of(std::span{sequence.children}.first(sequence.guard_length), is_false)) {
        remember_guard(run, result, false);
    }
}

}  // namespace graft::detail
