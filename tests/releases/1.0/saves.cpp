// The saves in game/ were made after `frames_before_the_save` frames, and diaries.txt tells what came next.
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "game.hpp"

namespace game {

namespace {

constexpr int frames_before_the_save = 23;
constexpr int frames_after_the_save = 40;

struct Level {
    std::array<Unit, 3> units{{{graft::EntityId{1}}, {graft::EntityId{2}}, {graft::EntityId{3}}}};
    World world{make_registry(), {.on_log = [](graft::LogLevel /*level*/, std::string_view /*line*/) {}}};

    Unit* find(graft::EntityId id) { return &units.at(static_cast<std::size_t>(id) - 1); }

    void play_until_the_save() {
        const graft::TreeId tree = *world.load("game/everything.tree.json");
        for (Unit& unit : units) {
            const graft::AgentId agent =
                world.spawn(tree, &unit, {.seed = static_cast<std::uint64_t>(unit.id)});
            Kit kit = *world.blackboard(agent).get<Kit>("kit");
            kit.bearer = agent;
            kit.owner = unit.id;
            world.blackboard(agent).set("kit", kit);
        }
        world.set_tick_interval(world.agents()[1], 2);
        play(frames_before_the_save);
        world.pause(world.agents()[2]);
        world.broadcast(tree, "Alarm");
    }

    std::string play(int frames) {
        std::string diaries;
        for (int frame = 0; frame < frames; ++frame) {
            world.tick(0.1);
            for (Unit& unit : units) {
                diaries += std::exchange(unit.diary, {}) + '|';
            }
            diaries += '\n';
        }
        return diaries;
    }

    std::string play_on() {
        std::string diaries = play(2);
        world.resume(world.agents()[2]);
        diaries += play(frames_after_the_save);
        for (const graft::AgentId agent : world.agents()) {
            const Kit kit = *world.blackboard(agent).get<Kit>("kit");
            EXPECT(kit.bearer == agent && kit.owner == (*world.entity(agent))->id && kit.motto == "ever on");
            diaries += world.blackboard(agent).get_json("summary").value_or("") + '\n';
        }
        return diaries;
    }
};

void check_stored_saves() {
    const std::string expected{graft::disk_files()->read("game/diaries.txt").bytes()};
    Level played;
    played.play_until_the_save();
    const std::uint64_t hash = played.world.state_hash();
    EXPECT(played.play_on() == expected);

    Level loaded;
    const graft::SaveResult save = graft::read_save_file("game/world.save");
    const graft::LoadSaveResult result =
        loaded.world.load_save(save.bytes(), [&](graft::EntityId id) { return loaded.find(id); });
    EXPECT(save && result && result.message().empty() && result.interrupted().empty());
    EXPECT(!result.diagnostics().has_errors() && loaded.world.state_hash() == hash);
    EXPECT(loaded.play_on() == expected);

    Level other;
    const graft::AgentId agent =
        other.world.load_agent(graft::read_save_file("game/agent.save").bytes(), other.units.data()).agent();
    EXPECT(other.world.contains(agent));
    other.world.tick(0.1);
    EXPECT(other.units[0].diary == expected.substr(0, expected.find('|')));
}

void check_new_saves(const std::string& path) {
    Level level;
    level.play_until_the_save();
    graft::Snapshot snapshot;
    EXPECT(level.world.restore(snapshot).error() == graft::Error::StaleSnapshot);
    EXPECT(level.world.take_snapshot(snapshot) && snapshot.size() > 0);
    const std::string next = level.play(5);
    EXPECT(level.world.restore(snapshot) && level.play(5) == next);

    EXPECT(level.world.save_agent(level.world.agents()[0]).error() == graft::Error::None);
    EXPECT(graft::write_save_file(path, level.world.save([](Unit* unit) { return unit->id; }).bytes()));
    EXPECT(level.world.discard_agents() && level.world.agent_count() == 0);

    graft::World<> plain{graft::Registry<>{}};
    EXPECT(plain.load_save(graft::read_save_file(path).bytes()).error() == graft::Error::BrokenTree);
    EXPECT(plain.load_save({}).error() == graft::Error::BadSave && plain.save().message().empty());
    EXPECT(plain.load_text("still", R"({"root": {"type": "AlwaysRunning"}})"));
    const graft::LoadSaveResult moved = plain.load_save(
        graft::read_save_file(path).bytes(),
        graft::LoadSaveOptions{.remap_entity = [](graft::EntityId) { return graft::EntityId{9}; },
                               .remap_tree = [](std::string_view) { return "still"; }});
    const graft::InterruptedAction& lost = moved.interrupted().at(0);
    EXPECT(plain.entity(lost.agent()) == graft::EntityId{9} && !lost.node().type().empty());
    EXPECT(lost.reason() == graft::Interruption::NodeRemoved);
}

}  // namespace

void check_saves(const std::string& scratch_folder) {
    check_stored_saves();
    check_new_saves(scratch_folder + "/new.save");
}

}  // namespace game
