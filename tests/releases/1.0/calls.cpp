// What a game asks of its world from day to day.
#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <sstream>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "game.hpp"

namespace game {

namespace {

class Pak : public graft::FileSource {
public:
    graft::FileContents read(const std::string& path) override {
        return files.contains(path) ? graft::FileContents::of(files[path])
                                    : graft::FileContents::unreadable("not in the pak");
    }
    std::map<std::string, std::string> files;
};

constexpr const char* marching =
    R"({"blackboard": {"n": {"type": "int"}}, "globals": {"alarm": {"type": "bool"}},
  "root": {"type": "March", "id": "m", "params": {"steps": 9, "name": "m", "taken": {"key": "n"}}}})";

void check_agents() {
    Unit unit;
    World world{make_registry(), {.on_log = [](graft::LogLevel /*level*/, std::string_view /*line*/) {}}};
    world.on_removed([](graft::AgentId /*agent*/, Unit* removed) { removed->note("gone"); });
    const graft::TreeId march = *world.load_text("march", marching);
    const graft::TreeId rest = *world.load_text("rest", R"({"root": {"type": "Nap"}})");
    const graft::AgentId agent = world.spawn(march, &unit, graft::SpawnOptions{.seed = 7});
    EXPECT(world.contains(agent) && world.agent_count() == 1 && world.agents().at(0) == agent);
    EXPECT(world.entity(agent) == &unit && world.tree(agent) == march && world.path(march) == "march");
    EXPECT(graft::AgentId::from_bits(agent.bits()) == agent && graft::AgentId{} < agent &&
           !world.status(agent));
    EXPECT(std::unordered_set{agent, agent}.size() == 1 && std::unordered_set{march, rest}.size() == 2);

    EXPECT(world.tick(0.5) && world.tick(graft::to_time(0.25)) &&
           world.tick(std::chrono::microseconds{250'000}));
    EXPECT(world.now() == 1 && graft::to_seconds(world.time()) == 1);
    EXPECT(graft::to_string(*world.status(agent)) == "running");
    const graft::NodeInfo action = world.running_actions(agent).at(0);
    EXPECT(action.type() == "March" && action.id() == "m" &&
           action.location() == graft::Location{"march", 2, 11});

    EXPECT(world.pause(agent) && world.is_paused(agent) && world.tick(1.0) && world.resume(agent));
    EXPECT(world.reset(agent) && world.set_tree(agent, rest) && world.set_tick_interval(agent, 1));
    const graft::JobRunner backwards = [](std::size_t count, const auto& job) {
        while (count > 0) {
            job(--count);
        }
    };
    EXPECT(world.tick_parallel(1.0, backwards) && world.wake(agent));
    EXPECT(world.tick_parallel(graft::to_time(1), backwards) && world.remove(agent));
    EXPECT(unit.diary == "+m m9 m8 m7 -m:reset +nap woke gone ");

    const graft::Result refused = world.remove(agent);
    EXPECT(!refused && refused.error() == graft::Error::StaleAgent && !refused.message().empty());
    EXPECT(world.tick(-1.0).error() == graft::Error::BadValue);
    EXPECT(world.broadcast({}, "Hit").error() == graft::Error::UnknownTree);
}

void check_keys_and_context() {
    constexpr graft::Event hit{"Hit"};
    Unit unit;
    graft::Registry<Unit*> registry = make_registry();
    registry.action("Look", [hit](Unit* looker, graft::Context& context) {
        EXPECT(context.has_event(hit) && context.events().size() == 2 && context.events()[1] == "Call");
        EXPECT(context.now() == 0.25 && context.dt() == 0.25 && context.send(context.agent(), hit));
        EXPECT(context.blackboard().get<int>("n") == 2 &&
               context.blackboard(graft::Scope::Tree).get<int>("n") == 5);
        EXPECT(!context.blackboard(graft::Scope::Global).contains("n"));
        EXPECT(context.world().tick(1.0).error() == graft::Error::Busy);
        context.defer([looker] { looker->note("later"); });
        context.log("looked");
    });
    std::string log;
    World world{registry, {.on_log = [&](graft::LogLevel level, std::string_view line) {
                    log += level == graft::LogLevel::Info ? line : "";
                }}};
    const graft::TreeId tree = *world.load_text("look", R"({"globals": {"at": {"type": "vec3"}},
      "blackboard": {"n": {"type": "int"}, "stance": {"type": "stance"}, "who": {"type": "entity"}},
      "root": {"type": "Look", "blackboard": {"n": {"type": "int", "default": 2}}}})");
    const graft::AgentId agent = world.spawn(tree, &unit);

    const graft::Key<int> count{"n"};
    const graft::Blackboard keys = world.blackboard(agent);
    EXPECT(count.name() == "n" && keys.contains(count) && keys.set(count, 5) && keys.get(count) == 5);
    EXPECT(keys.set_json("stance", R"("crouch")") && keys.get<Stance>("stance") == Stance::Crouch);
    EXPECT(keys.get_json("n") == "5" && keys.get<graft::EntityId>("who") == graft::EntityId::None);
    EXPECT(world.globals().set("at", graft::Vec3{.x = 1, .y = 2, .z = 3}) &&
           keys.get<graft::Vec3>("at")->z == 3);
    EXPECT(keys.set("n", "text").error() == graft::Error::WrongType);
    EXPECT(keys.set("m", 1).error() == graft::Error::UnknownKey);

    EXPECT(world.send(agent, hit) && world.broadcast(tree, std::string{"Call"}) && world.tick(0.25));
    EXPECT(unit.diary == "later " && log.ends_with("looked"));
}

void check_reloads() {
    const auto pak = std::make_shared<Pak>();
    pak->files["march"] = marching;
    int reports = 0;
    Unit unit;
    World first{make_registry(),
                graft::WorldOptions{.hot_reload = true,
                                    .poll_interval = std::chrono::hours{1},
                                    .files = pak,
                                    .on_reload = [&](const graft::ReloadReport&) { ++reports; },
                                    .logger = nullptr}};
    World world = std::move(first);
    world.spawn(*world.load("march"), &unit);
    world.tick(1.0);
    EXPECT(world.reload().outcome() == graft::ReloadOutcome::Unchanged);

    const graft::LoadResult edited =
        world.load_text("march", R"({"root": {"type": "March", "params": {"steps": 2, "name": "n"}}})");
    EXPECT(edited && edited.diagnostics().empty() && reports == 1 && world.tick(1.0));
    EXPECT(unit.diary == "+m m9 n2 ");

    pak->files["other"] = marching;
    world.spawn(*world.load("other"), &unit);
    world.tick(1.0);
    pak->files["other"] = R"({"root": {"type": "Nap"}})";
    const graft::ReloadReport report = world.reload();
    EXPECT(report && report.outcome() == graft::ReloadOutcome::Applied && report.files().at(0) == "other");
    EXPECT(report.kept().empty() && report.diagnostics().empty() && !report.summary().empty());
    EXPECT(report.halted().at(0).node().type() == "March" && report.halted().at(0).agent_count() == 1);
    EXPECT(unit.diary.ends_with("-m:reload "));
    pak->files["other"] = "{";
    EXPECT(world.reload().outcome() == graft::ReloadOutcome::Refused);
}

void check_diagnostics() {
    World world{make_registry()};
    const graft::Diagnostics errors = world.load_text("bad", R"({"root": {"type": "Marsh"}})").diagnostics();
    EXPECT(errors.has_errors() && errors.size() == 1 && errors.to_string().starts_with("bad:1:19: error: "));
    for (const graft::Diagnostic& error : errors) {
        EXPECT(error.severity() == graft::Severity::Error && error.location().column == 19);
        EXPECT(error.to_string().ends_with(error.message()) && error.source_line().at(error.caret()) == '"');
    }
    const graft::Diagnostics warnings = world
                                            .load_text("odd", R"({"root": {"type": "Sequence", "children": [
      {"type": "March"}, {"type": "Nap"}]}})")
                                            .diagnostics();
    EXPECT(warnings[0].severity() == graft::Severity::Warning && warnings[0].name() == "repeated-action");
    const graft::Note& note = warnings[0].notes().at(0);
    EXPECT(!note.message().empty() && note.location().line == 2 && note.location().file == "odd");

    std::ostringstream stream;
    stream << errors << graft::color_diagnostics << warnings[0];
    EXPECT(stream.str().starts_with("bad:1:19: error: ") && stream.str().find('\x1b') != std::string::npos);

    const graft::FileContents missing = graft::disk_files()->read("no such file");
    EXPECT(!missing && missing.bytes().empty() && !missing.reason().empty());
    EXPECT(make_registry().diagnostics().empty());
    EXPECT(make_registry().to_schema().find("March") != std::string::npos);
    EXPECT(make_registry().to_nodes_json().find("Takes some steps.") != std::string::npos);
}

}  // namespace

void check_calls() {
    check_agents();
    check_keys_and_context();
    check_reloads();
    check_diagnostics();
}

}  // namespace game
