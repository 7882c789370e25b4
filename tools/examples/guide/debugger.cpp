#include <fstream>
#include <iostream>
#include <string>

#include <graft/debug.hpp>
#include <graft/graft.hpp>

namespace {

struct Guard {
    std::string name;
    bool is_blind = false;
};

void run_with_defaults(graft::WorldBase& world) {
    const graft::debug::Debugger debugger{world};
    std::cout << "debugger: " << debugger.url() << '\n';
    world.tick(1.0 / 60);
}

void run_with_editor(graft::WorldBase& world) {
    const graft::debug::Debugger debugger{world, {.editable_folder = "ai"}};
    world.tick(1.0 / 60);
}

}  // namespace

int main() {
    graft::Registry<Guard*> registry;
    registry.condition("SeesPlayer", [](const Guard* guard) { return !guard->is_blind; });

    Guard captain{"Captain"};
    graft::World world{registry};
    const auto tree = world.load_text("captain.tree.json", R"({"root": {"type": "SeesPlayer"}})");
    const graft::AgentId agent = world.spawn(*tree, &captain);
    run_with_defaults(world);
    run_with_editor(world);

    const auto name_of = [&](graft::AgentId guard) { return (*world.entity(guard))->name; };
    graft::debug::Debugger debugger{world, {.agent_name = name_of}};
    debugger.add_switch(
        {"Captain's eyes", {"open", "shut"}, [&](std::size_t choice) { captain.is_blind = choice == 1; }});
    debugger.record(agent);
    std::cout << "the captain: " << debugger.url(agent) << '\n';

    for (int frame = 0; frame < 60; ++frame) {
        world.tick(1.0 / 60);
    }

    std::ofstream{"captain.recording.json"} << debugger.recording(agent);
    return debugger.recording(agent).find("SeesPlayer") != std::string::npos ? 0 : 1;
}
