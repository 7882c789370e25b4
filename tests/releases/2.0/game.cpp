// Three raiders in one group. Run with "store", it writes the files that it otherwise checks.
#include <array>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include <graft/compile.hpp>
#include <graft/graft.hpp>

namespace {

struct Raider {
    graft::EntityId id{};
    std::string diary{};
};

struct Work {
    graft::Param<std::string> job;
    graft::Param<int> ticks;

    struct State {
        int left = 0;
        void serialize(graft::Archive& archive) { archive.field("left", left); }
    };

    graft::Status tick(Raider* raider, graft::Context& context, State& state) const {
        if (context.is_starting()) {
            state.left = ticks.get(context);
        }
        raider->diary += job.get(context) + std::to_string(state.left) + ' ';
        return --state.left > 0 ? graft::Status::Running : graft::Status::Success;
    }
};

graft::Registry<Raider*> raider_nodes() {
    graft::Registry<Raider*> registry;
    registry.action<Work>("Work").param("job", &Work::job).param("ticks", &Work::ticks);
    return registry;
}

class Raid {
public:
    Raid() { world_.set_entity_ids(id_of); }

    bool begin() {
        const auto tree = world_.load("game/raider.tree.json");
        if (!tree) {
            return false;
        }
        std::array<graft::AgentId, 3> agents{};
        for (std::size_t index = 0; index < agents.size(); ++index) {
            agents.at(index) =
                world_.spawn(*tree, &raiders_.at(index), {.seed = index, .group = graft::GroupId{1}});
        }
        world_.set_time_scale(agents[2], 0.5);
        world_.globals().set("day", 12);
        play(3);
        world_.send(agents[0], "Hit", {{"amount", 6}, {"from", graft::EntityId{2}}});
        play(8);
        return true;
    }

    bool save(const char* path) {
        return static_cast<bool>(graft::write_save_file(path, world_.save(id_of).bytes()));
    }

    bool load(const char* path) {
        const auto find = [this](graft::EntityId id) {
            return &raiders_.at(static_cast<std::size_t>(id) - 1);
        };
        const graft::LoadSaveResult loaded = world_.load_save(graft::read_save_file(path).bytes(), find);
        return loaded && loaded.diagnostics().empty() && world_.globals().get<int>("day") == 12;
    }

    /// Gives what the raiders did, a line for each.
    std::string play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            world_.tick(0.25);
        }
        std::string diaries;
        for (Raider& raider : raiders_) {
            diaries += raider.diary + ".\n";
            raider.diary.clear();
        }
        return diaries;
    }

private:
    static graft::EntityId id_of(Raider* raider) { return raider->id; }

    std::array<Raider, 3> raiders_{Raider{graft::EntityId{1}}, Raider{graft::EntityId{2}},
                                   Raider{graft::EntityId{3}}};
    graft::World<Raider*> world_{raider_nodes()};
};

constexpr int ticks_after_the_save = 60;

bool store() {
    Raid raid;
    const bool is_saved = raid.begin() && raid.save("game/world.save");
    std::ofstream{"game/diaries.txt", std::ios::binary} << raid.play(ticks_after_the_save);
    std::ofstream{"game/graft.nodes.json", std::ios::binary} << raider_nodes().to_nodes_json();
    return is_saved;
}

bool holds(bool condition, const char* promise) {
    if (!condition) {
        std::cerr << "broken: " << promise << '\n';
    }
    return condition;
}

bool check() {
    std::ostringstream diaries;
    diaries << std::ifstream{"game/diaries.txt", std::ios::binary}.rdbuf();
    Raid fresh;
    Raid loaded;
    const graft::Compiler compiler{raider_nodes()};
    return holds(fresh.begin() && fresh.play(ticks_after_the_save) == diaries.str(),
                 "a new game plays as it did") &&
           holds(loaded.load("game/world.save"), "the save loads whole") &&
           holds(loaded.play(ticks_after_the_save) == diaries.str(), "the saved game goes on as it did") &&
           holds(compiler.compile("game/raider.tree.json", graft::disk_files()).outline()[0].type() ==
                     "StateMachine",
                 "the tree has its outline");
}

}  // namespace

int main(int count, char** arguments) {
    const bool went_well = count > 1 && std::string{arguments[1]} == "store" ? store() : check();
    return went_well ? 0 : 1;
}
