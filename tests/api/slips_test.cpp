// A programmer's slips that no compiler can see. tests/package/mistakes.txt has those that it can.
#include <cstdint>
#include <string>

#include <nlohmann/json.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

struct Scout {
    Param<double> range;
    Output<int> found;

    void tick(Context& context) const { found.set(context, range.get(context) > 0 ? 1 : 0); }
};

TEST_CASE("a Param or an Output that was never declared is logged, unlike one that a file leaves out") {
    Rig rig;
    auto scout = rig.registry.action<Scout>("Scout");
    std::size_t expected = 1;
    SUBCASE("the param") {
        scout.output("found", &Scout::found, {.optional = true});
    }
    SUBCASE("the output") {
        scout.param("range", &Scout::range, {.optional = true});
    }
    SUBCASE("neither") {
        scout.param("range", &Scout::range, {.optional = true})
            .output("found", &Scout::found, {.optional = true});
        expected = 0;
    }
    rig.start(tree_of(R"({"type": "Scout"})"));
    rig.tick();
    REQUIRE(rig.log.size() == expected);
    CHECK((expected == 0 ||
           contains(rig.log[0], R"("Scout" used a Param or an Output that no file can give)")));
}

struct Dash final {
    Param<int> start;
    Output<bool> reloaded;
    Param<std::string> on_reloaded;
    using Memory = EntityId;

    Status tick(EntityId /*self*/, Context& context, Memory& /*foe*/) const {
        return start.get(context) == 3 ? Status::Running : Status::Failure;
    }
    void halt(Context& context) const { context.log("halted"); }
};

TEST_CASE_FIXTURE(Rig, "data named as a hook is no slip, and a final type keeps its hooks") {
    registry.action<Dash>("Dash").param("start", &Dash::start, {.default_value = 3});
    start(tree_of(R"({"type": "Dash"})"));
    tick();
    world().reset(agent);
    CHECK(log.at(0).ends_with("halted"));
}

TEST_CASE("a registry tells its mistakes without a world") {
    Registry<> registry;
    registry.action("Wave", [] {});
    CHECK(registry.diagnostics().empty());
    registry.action("Wave", [] {});
    CHECK(contains(registry.diagnostics().to_string(), R"(error: "Wave" is registered twice)"));
}

struct Hoard {
    struct Memory {
        int coins = 0;
    };
    static void tick(Memory& memory) { ++memory.coins; }
};

struct Stumble {
    struct State {
        int steps = 0;
    };
    static Status tick(State& state) { return ++state.steps < 3 ? Status::Running : Status::Success; }
};

TEST_CASE_FIXTURE(Rig, "a save that would lose a State or a Memory is refused, even before the node runs") {
    registry.action<Hoard>("Hoard");
    registry.action<Stumble>("Stumble");
    start(tree_of(R"({"type": "Hoard"})"));
    CHECK(world().save().error() == Error::NotSerializable);
    CHECK(contains(world().save().message(), R"(the Memory of "Hoard", at main.tree.json:1:10)"));
    edit(tree_of(R"({"type": "Stumble"})"));
    CHECK(contains(world().save_agent(agent).message(), R"(the State of "Stumble")"));
}

TEST_CASE_FIXTURE(Rig, "a transient Memory starts fresh after a load, without a warning") {
    registry.action<Hoard>("Hoard").transient();
    start(tree_of(R"({"type": "Hoard"})"));
    tick();
    const LoadSaveResult loaded = world().load_save(world().save().bytes());
    CHECK(static_cast<bool>(loaded));
    CHECK(loaded.diagnostics().to_string() == "");
}

TEST_CASE_FIXTURE(Rig, "an agent's own entity is remapped even if it is 0, as an ECS's first is") {
    start(tree_of(R"({"type": "Run"})", R"("foe": {"type": "entity"})"));
    agent = world().spawn(tree, EntityId{0});
    const auto shift = [](EntityId id) { return EntityId{static_cast<std::uint64_t>(id) + 100}; };
    REQUIRE(world().load_save(world().save().bytes(), {.remap_entity = shift}).message() == "");
    CHECK(world().entity(agent) == EntityId{100});
    CHECK(keys().get<EntityId>("foe") == EntityId::None);
}

enum class Chore : std::uint8_t { Wood, Berries };

void serialize(Archive& archive, Chore& chore) {
    archive.choice(chore, {"wood", "berries"});
}

TEST_CASE_FIXTURE(Rig, "an expression compares an enum with one of its names, and with no other text") {
    registry.value_type<Chore>("job");
    const auto checking = [](const std::string& expression) {
        return tree_of(R"({"type": "Check", "params": {"expr": ")" + expression + R"("}})",
                       R"("job": {"type": "job"}, "word": {"type": "string"})");
    };
    start(checking("job == 'berries' && 'wood' != job"));
    tick();
    CHECK(status() == Status::Failure);
    keys().set("job", Chore::Berries);
    tick();
    CHECK(status() == Status::Success);
    CHECK(contains(edit(checking("job == 'berrys'")).diagnostics().to_string(),
                   R"(a job must be "wood" or "berries")"));
    CHECK(contains(edit(checking("job == word")).diagnostics().to_string(),
                   "cannot compare a job with a string"));
}

TEST_CASE("the exports tell an enum's default and choices, so that tools can catch a slip in one") {
    Registry<> registry;
    registry.value_type<Chore>("job");
    registry.action("Take", [](Chore /*chore*/) {}, param<Chore>("job"));
    const auto type = nlohmann::json::parse(registry.to_nodes_json()).at("types").at(0);
    CHECK(type.dump() == R"({"choices":["wood","berries"],"default":"wood","name":"job"})");
    CHECK(contains(registry.to_schema(), R"("berries")"));
}

}  // namespace
}  // namespace graft::testing
