// A decorator with traits, and a type that is made at run time.
#include <cstdint>
#include <iostream>

#include <graft/graft.hpp>

namespace {

struct Fighter {
    int stamina = 5;
};

/// Lets its child start only if the fighter can pay for it.
struct Stamina {
    graft::Param<int> cost;

    bool is_spent(Fighter* fighter, graft::Context& context) const {
        return fighter->stamina < cost.get(context);
    }

    graft::Status tick(Fighter* fighter, graft::Context& context, graft::Child child) const {
        if (context.is_starting()) {
            if (is_spent(fighter, context)) {
                return graft::Status::Failure;
            }
            fighter->stamina -= cost.get(context);
        }
        return child.tick();
    }
};

constexpr const char* tree_text = R"({
  "root": { "type": "Stamina", "params": { "cost": 2 }, "child": { "type": "Cheer", "params": { "times": 3 } } } })";

}  // namespace

int main() {
    graft::Registry<Fighter*> registry;
    registry.decorator<Stamina>("Stamina")
        .param("cost", &Stamina::cost, {.min = 0})
        .refuses(&Stamina::is_spent)
        .traits({.results = graft::Results::of_child_or_failure(),
                 .words = {.failure = "it needs {cost} stamina"}});

    std::int64_t cheers = 0;
    graft::NodeDefinition cheer{
        .name = "Cheer", .params = {{.name = "times", .type = "int"}}, .user = &cheers};
    cheer.tick = [](graft::NodeCall& call) -> graft::Outcome {
        const graft::DynamicValue times = call.param(0).get(call.context());
        *static_cast<std::int64_t*>(call.user()) += *static_cast<const std::int64_t*>(times.data());
        return graft::Status::Success;
    };
    registry.add(cheer);

    Fighter fighter;
    graft::World world{registry};
    const auto tree = world.load_text("cheer.tree.json", tree_text);
    std::cerr << tree.diagnostics();
    world.spawn(*tree, &fighter);
    for (int frame = 0; frame < 5; ++frame) {
        world.tick(0.1);
    }
    return cheers == 6 && fighter.stamina == 1 ? 0 : 1;
}
