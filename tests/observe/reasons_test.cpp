#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <graft/observer.hpp>

#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Keeps the reasons that steps give, and what the other hooks are told.
class ReasonWriter : public Observer {
public:
    explicit ReasonWriter(Rig& rig) {
        REQUIRE(rig.world().add_observer(*this));
        REQUIRE(watch(rig.agent));
    }

    void on_trace(const Trace& trace) override {
        for (const Step& step : trace.steps()) {
            std::string reason{step.explanation()};
            for (const TestedValue& value : step.tested()) {
                reason += '[' + value.name + '=' + value.json + ']';
            }
            if (!reason.empty()) {
                const char* const link = step.kind() == StepKind::Refused ? " refused: " : ": ";
                lines.push_back(trace.outline()[step.node()].type() + link + reason);
            }
        }
    }

    void on_log(AgentId /*agent*/, LogLevel level, std::string_view line) override {
        lines.push_back((level == LogLevel::Error ? "error " : "log ") + std::string{line});
    }

    void on_restored() override { lines.emplace_back("restored"); }

    Lines lines;
};

TEST_CASE("a step quotes the values that were tested, though the tick changes them afterwards") {
    Rig rig;
    rig.start(tree_of(R"({"type": "MemSequence", "children": [
        {"type": "Check", "params": {"expr": "hp > 50 || name == 'x'"}},
        {"type": "Set", "params": {"key": "hp", "value": 1}}]})",
                      R"("hp": {"type": "int", "default": 20}, "name": {"type": "string", "default": "x"})"));
    const ReasonWriter writer{rig};
    rig.tick();
    CHECK(writer.lines == Lines{R"(Check: [hp=20][name="x"])"});
    CHECK(rig.keys().get<int>("hp") == 1);
}

TEST_CASE("a game's node explains itself, and knows whether anyone listens") {
    Rig rig;
    std::vector<bool> was_observed;
    rig.registry.action("Open", [&](Context& context) {
        was_observed.push_back(context.is_observed());
        context.explain("the door is locked");
        return Status::Failure;
    });
    rig.start(tree_of(R"({"type": "Open"})"));
    rig.tick();
    const ReasonWriter writer{rig};
    rig.tick();
    CHECK(writer.lines == Lines{"Open: the door is locked"});
    CHECK(was_observed == std::vector{false, true});
}

struct Locked {
    static bool is_locked(Context& context) {
        context.explain("the door is locked");
        return true;
    }
    static Status tick(Child /*child*/) { return Status::Failure; }
};

TEST_CASE("a watch that stops at a decorator gives a step with the decorator's reason") {
    Rig rig;
    rig.registry.decorator<Locked>("Locked").refuses(&Locked::is_locked);
    rig.start(tree_of(R"({"type": "MemSelector", "children": [
        {"type": "Locked", "child":
            {"type": "MemSequence", "abort": "both", "children": [{"type": "Sees"}, {"type": "Act"}]}},
        {"type": "Walk"}]})"));
    rig.tick();
    const ReasonWriter writer{rig};
    rig.tick();
    CHECK(writer.lines == Lines{"Locked refused: the door is locked"});
}

TEST_CASE("an observer hears each line that is logged about its agent, and none about others" *
          needs_exceptions()) {
    Rig rig;
    rig.registry.action("Break", []() -> Status { throw std::runtime_error{"no path"}; });
    rig.start(tree_of(R"({"type": "Break"})"));
    rig.world().spawn(rig.tree, {});
    const ReasonWriter writer{rig};
    for (int tick = 0; tick < 3; ++tick) {
        rig.tick();
    }
    const auto is_logged = [](const std::string& line) {
        return line.starts_with("error ") && contains(line, "no path");
    };
    CHECK(std::ranges::count_if(writer.lines, is_logged) == 3);
}

TEST_CASE("an observer is told when a snapshot or a save replaces the agents' state") {
    Rig rig;
    rig.start(tree_of(R"({"type": "AlwaysRunning"})"));
    const ReasonWriter writer{rig};
    Snapshot snapshot;
    REQUIRE(rig.world().take_snapshot(snapshot));
    REQUIRE(rig.world().restore(snapshot));
    CHECK(writer.lines == Lines{"restored"});
    REQUIRE(rig.world().load_save(rig.world().save().bytes()));
    CHECK(writer.lines == Lines{"restored", "restored"});
}

TEST_CASE("an event's field can be given as JSON, which must suit its declared type") {
    Rig rig;
    rig.start(R"({"events": {"Hit": {"data": {"at": "vec3"}}}, "blackboard": {"at": {"type": "vec3"}},
        "root": {"type": "WaitEvent", "params": {"event": "Hit", "at": {"key": "at"}}}})");
    CHECK_FALSE(rig.world().send(rig.agent, "Hit", {EventField::from_json("at", "7")}));
    CHECK_FALSE(rig.world().send(rig.agent, "Hit", {EventField::from_json("at", "[1, 2")}));
    REQUIRE(rig.world().send(rig.agent, "Hit", {EventField::from_json("at", "[1, 2, 3]")}));
    rig.tick();
    CHECK(rig.keys().get<Vec3>("at") == Vec3{1, 2, 3});
}

}  // namespace
}  // namespace graft::testing
