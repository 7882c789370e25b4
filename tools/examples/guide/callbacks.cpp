// Lambdas with params, an action with state, a service, the blackboard and events.
#include <iostream>

#include <graft/graft.hpp>

namespace {

struct Guard {
    double distance = 5;
    int shots = 0;
    int interruptions = 0;
    bool is_aiming = false;
};

struct Volley {
    graft::Param<int> shots;

    struct State {
        int left = 0;
        void serialize(graft::Archive& archive) { archive.field("left", left); }
    };

    void start(graft::Context& context, State& state) const { state.left = shots.get(context); }

    graft::Status tick(Guard* guard, State& state) const {
        ++guard->shots;
        return --state.left > 0 ? graft::Status::Running : graft::Status::Success;
    }

    void halt(Guard* guard, graft::HaltReason reason) const {
        guard->interruptions += reason == graft::HaltReason::Preempted ? 1 : 0;
    }
};

graft::Registry<Guard*> make_registry() {
    graft::Registry<Guard*> registry;
    registry.condition(
        "PlayerWithin", [](Guard* guard, double range) { return guard->distance < range; },
        graft::param<double>("range", {.default_value = 6, .min = 0, .description = "In metres."}));
    registry.service(
        "Measure", [](Guard* guard, double& distance) { distance = guard->distance; },
        graft::output<double>("distance"));

    registry.action<Volley>("Volley")
        .describe("Fires one shot on each tick.")
        .param("shots", &Volley::shots, {.default_value = 3, .min = 1});
    registry.action("Aim", [] { return graft::Status::Running; })
        .on_start([](Guard* guard) { guard->is_aiming = true; })
        .on_end([](Guard* guard) { guard->is_aiming = false; });
    return registry;
}

constexpr const char* tree_text = R"({
  "blackboard": { "ammo": { "type": "int", "default": 6 }, "gap": { "type": "float" } },
  "root": { "type": "StateMachine",
    "services": [ { "type": "Measure", "params": { "distance": { "key": "gap" } } } ],
    "states": [
      { "name": "fight", "transitions": [ { "event": "Hit", "to": "hurt" }, { "on": "done", "to": "fight" } ],
        "child": { "type": "MemSequence", "children": [
          { "type": "PlayerWithin" },
          { "type": "Parallel", "children": [
            { "type": "Aim" }, { "type": "Volley", "params": { "shots": { "key": "ammo" } } } ] } ] } },
      { "name": "hurt" } ] } })";

}  // namespace

int main() {
    Guard guard;
    graft::World world{make_registry()};
    const graft::Key<int> ammo{"ammo"};
    const auto tree = world.load_text("guard.tree.json", tree_text, {.required_keys = {ammo}});
    std::cerr << tree.diagnostics();
    const graft::AgentId agent = world.spawn(*tree, &guard);

    const graft::Blackboard keys = world.blackboard(agent);
    keys.set(ammo, 4);
    world.tick(0.1);
    const double gap = keys.get<double>("gap").value_or(0);

    world.send(agent, "Hit");
    world.tick(0.1);
    const bool is_hurt = world.states(agent).front() == "hurt";

    return gap == 5 && is_hurt && guard.shots == 1 && guard.interruptions == 1 && !guard.is_aiming ? 0 : 1;
}
