// A game's own decorator, composite and value type.
#include <cstdint>
#include <iostream>

#include <graft/graft.hpp>

namespace {

/// Lets its child start only so many times until the agent is reset.
struct AtMost {
    graft::Param<int> times;

    struct Memory {
        int starts = 0;
        void serialize(graft::Archive& archive) { archive.field("starts", starts); }
    };

    graft::Status tick(graft::Context& context, graft::Child child, Memory& memory) const {
        if (context.is_starting() && memory.starts++ >= times.get(context)) {
            return graft::Status::Failure;
        }
        return child.tick();
    }
};

/// Runs all its children, and ends as the first of them ends.
struct Race {
    graft::Status tick(graft::Children children) const {
        for (const graft::Child child : children) {
            if (const graft::Status status = child.tick(); status != graft::Status::Running) {
                return status;
            }
        }
        return graft::Status::Running;
    }
};

enum class Stance : std::uint8_t { Stand, Crouch };

void serialize(graft::Archive& archive, Stance& stance) {
    archive.choice(stance, {"stand", "crouch"});
}

constexpr const char* tree_text = R"({
  "blackboard": { "stance": { "type": "stance", "default": "stand" } },
  "root": { "type": "AtMost", "params": { "times": 1 }, "child": { "type": "Race", "children": [
    { "type": "WaitTime", "params": { "seconds": 60 } },
    { "type": "Set", "params": { "key": "stance", "value": "crouch" } } ] } } })";

}  // namespace

int main() {
    graft::Registry<> registry;
    registry.decorator<AtMost>("AtMost").param("times", &AtMost::times, {.min = 0});
    registry.composite<Race>("Race");
    registry.value_type<Stance>("stance");

    graft::World world{registry};
    const auto tree = world.load_text("duck.tree.json", tree_text);
    std::cerr << tree.diagnostics();
    const graft::AgentId agent = world.spawn(*tree, graft::EntityId{1});

    world.tick(0.1);
    const bool ducked = world.status(agent) == graft::Status::Success &&
                        world.blackboard(agent).get<Stance>("stance") == Stance::Crouch;
    world.tick(0.1);
    return ducked && world.status(agent) == graft::Status::Failure ? 0 : 1;
}
