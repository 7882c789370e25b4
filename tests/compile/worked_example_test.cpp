// The tree that docs/architecture.md follows from JSON to bytes.
#include "engine/program/steps.hpp"
#include "support/rig.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing {
namespace {

TEST_CASE_FIXTURE(Rig, "the architecture page's example has the instructions and the bytes that it shows") {
    start(tree_of(R"({"type": "MemSelector", "children": [
        {"type": "MemSequence", "abort": "both", "children": [{"type": "Sees"}, {"type": "Run"}]},
        {"type": "Walk"}]})"));
    const detail::Population& population =
        detail::Access::core(static_cast<WorldBase&>(world())).population();
    const detail::Agent guard = population.agents.find(agent);
    const detail::Program& program = population.program_of(guard);

    const auto target = [](detail::Position position) {
        return position < detail::first_exit ? std::to_string(position) : "end";
    };
    Lines code;
    for (const detail::Instruction& instruction : program.code) {
        code.push_back(std::to_string(instruction.index) + ' ' + target(instruction.on_success) + ' ' +
                       target(instruction.on_failure));
    }
    CHECK(code == Lines{"1 5 1", "0 end end", "2 3 6", "1 4 4", "1 end 9", "2 7 6", "1 9 9", "1 8 8",
                        "3 end 9", "4 end end", "2 end end"});
    CHECK((program.code[0].tick == &detail::steps::watch));
    CHECK(program.layout.size == 40);

    tick();
    CHECK(detail::bits_of(detail::object_at<detail::Cursor>(guard.block(), 16)) == 12);
    sees = true;
    tick();
    CHECK(detail::bits_of(detail::object_at<detail::Cursor>(guard.block(), 16)) == 10);
    CHECK(guard.block()[32] == std::byte{1});
}

}  // namespace
}  // namespace graft::testing
