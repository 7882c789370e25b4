// Node types written as lambdas: their arguments, params, outputs and hooks.
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include <nlohmann/json.hpp>

#include "support/rig.hpp"

namespace graft::testing {

namespace {

struct Guard {
    bool alert = true;
    double speed = 0;
    int stops = 0;

    [[nodiscard]] bool is_alert() const { return alert; }
    Status chase(double wanted) {
        speed = wanted;
        return Status::Running;
    }
    void stop() { ++stops; }
};

std::string use_with(const std::string& params) {
    return R"({"type": "Use", "params": {)" + params + "}}";
}

/// What a lambda receives for `literal`, given directly, through a key and through an expression.
template <class T>
void check_param(const std::string& type, const std::string& literal, const T& expected) {
    CAPTURE(type);
    Rig rig;
    int matches = 0;
    rig.registry.action("Use", [&](const T& value) { matches += value == expected ? 1 : 0; }, param<T>("v"));
    rig.start(tree_of(R"({"type": "MemSequence", "children": [)" + use_with(R"("v": )" + literal) + ',' +
                          use_with(R"("v": {"key": "k"})") + ',' +
                          use_with(R"("v": {"expr": "true ? k : k"})") + "]}",
                      R"("k": {"type": ")" + type + R"(", "default": )" + literal + '}'));
    rig.tick();
    CHECK(matches == 3);
}

}  // namespace

TEST_CASE("a lambda takes any of the entity and the context, and returns any kind of result") {
    Rig rig;
    rig.registry.action("Neither", [&] { rig.note("neither"); });
    rig.registry.action("Entity", [](EntityId entity) { return entity == EntityId{1}; });
    rig.registry.action("Context", [](const Context& context) { return context.dt() == 0.5; });
    rig.registry.condition("Generic", [](auto entity) { return entity == EntityId{1}; });
    rig.registry.action(
        "All",
        [&](EntityId entity, Context& context, int number) -> Outcome {
            CHECK(entity == EntityId{1});
            CHECK(context.agent() == rig.agent);
            rig.note(std::to_string(number));
            return Status::Failure;
        },
        param<int>("n"));
    rig.start(tree_of(R"({"type": "MemSequence", "children": [{"type": "Neither"}, {"type": "Entity"},
        {"type": "Context"}, {"type": "Generic"}, {"type": "All", "params": {"n": 7}}]})"));
    CHECK(rig.tick(0.5) == "neither 7");
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("every hook may have move-only captures, which outlive the registry") {
    Lines calls;
    std::optional<World<>> world;
    {
        const auto noting = [&](const char* name) {
            return [&calls, owned = std::make_unique<std::string>(name)] {
                calls.push_back(*owned);
                return Status::Running;
            };
        };
        Registry<> registry;
        registry.action("Use", noting("tick"))
            .on_start([note = noting("start")] { note(); })
            .on_halt(noting("halt"));
        world.emplace(registry);
    }
    world->spawn(*world->load_text("a", tree_of(use_with(""))), {});
    world->tick(1);
    world->tick(1);
    world.reset();
    CHECK(calls == Lines{"start", "tick", "tick", "halt"});
}

TEST_CASE("member functions of a pointer entity serve as callbacks") {
    Guard guard;
    Registry<Guard*> registry;
    registry.condition("IsAlert", &Guard::is_alert);
    registry.action("Chase", &Guard::chase, param<double>("speed")).on_halt(&Guard::stop);
    World world{registry};
    world.spawn(*world.load_text("a", tree_of(R"({"type": "Sequence", "children": [{"type": "IsAlert"},
        {"type": "Chase", "params": {"speed": 2.5}}]})")),
                &guard);
    world.tick(1);
    CHECK(guard.speed == 2.5);
    guard.alert = false;
    world.tick(1);
    CHECK(guard.stops == 1);
}

TEST_CASE("a hook that takes only the params does not get the entity converted to one") {
    double started_with = 0;
    int halted_entity = 0;
    Registry<int> registry;
    registry.action(
                "Use", [](double /*speed*/) { return Status::Running; }, param<double>("speed"))
        .on_start([&](double speed) { started_with = speed; })
        .on_halt([&](int entity) { halted_entity = entity; });
    World world{registry};
    const AgentId agent = world.spawn(*world.load_text("a", tree_of(use_with(R"("speed": 2.5)"))), 42);
    world.tick(1);
    world.remove(agent);
    CHECK(started_with == 2.5);
    CHECK(halted_entity == 42);
}

TEST_CASE("params of every built-in type read the same whether literal or bound") {
    check_param<bool>("bool", "true", true);
    check_param<std::int64_t>("int", "-9007199254740993", -9007199254740993);
    check_param<std::uint8_t>("int", "200", 200);
    check_param<float>("float", "0.1", 0.1F);
    check_param<double>("int", "3", 3.0);
    check_param<std::string>("string", R"("a text too long for a small string")",
                             "a text too long for a small string");
    check_param<Vec3>("vec3", "[1, 2, 3]", {1, 2, 3});
    check_param<EntityId>("entity", "18446744073709551615", EntityId{~std::uint64_t{0}});
}

TEST_CASE("a param's options decide what a file may give it") {
    Rig rig;
    rig.registry.action(
        "Use",
        [&](int needed, int usual, const std::string& extra, std::uint8_t small) {
            rig.note(std::to_string(needed) + ',' + std::to_string(usual) + ',' + extra + ',' +
                     std::to_string(small));
        },
        param<int>("needed", {.min = 1, .max = 9}),
        param<int>("usual", {.default_value = 5, .literal_only = true}),
        param<std::string>("extra", {.optional = true}), param<std::uint8_t>("small", {.optional = true}));
    const auto errors_of = [&](const std::string& params) {
        return rig.load(tree_of(use_with(params), R"("k": {"type": "int"})")).diagnostics().to_string();
    };
    CHECK(contains(errors_of(""), R"("needed")"));
    CHECK(contains(errors_of(R"("needed": 10)"), "9"));
    CHECK(contains(errors_of(R"("needed": 1, "small": 256)"), "255"));
    CHECK(contains(errors_of(R"("needed": 1, "usual": {"key": "k"})"), R"("usual")"));
    CHECK(contains(errors_of(R"("needed": {"expr": "k / 2"})"), "floor()"));

    rig.start(
        tree_of(use_with(R"("needed": {"key": "k"}, "small": {"key": "k"})"), R"("k": {"type": "int"})"));
    rig.keys().set("k", -3);
    CHECK(rig.tick() == "1,5,,0");
    rig.keys().set("k", 1000);
    CHECK(rig.tick() == "9,5,,255");
}

TEST_CASE("a float param's default and range mean the decimals that they were written as") {
    Rig rig;
    float sum = 0;
    rig.registry.action(
        "Use", [&](float low, float high) { sum = low + high; }, param<float>("low", {.min = 0.1F}),
        param<float>("high", {.default_value = 0.1F, .max = 0.1}));
    rig.start(tree_of(use_with(R"("low": 0.1)")));
    rig.tick();
    CHECK(sum == 0.2F);
    CHECK_FALSE(contains(rig.registry.to_nodes_json(), "0.1000"));
}

TEST_CASE("a bound value that is not a number is clamped into the range") {
    Rig rig;
    double received = 0;
    rig.registry.action(
        "Use", [&](double value) { received = value; }, param<double>("v", {.min = 1, .max = 2}));
    rig.start(tree_of(use_with(R"("v": {"key": "k"})"), R"("k": {"type": "float"})"));
    rig.keys().set("k", std::numeric_limits<double>::quiet_NaN());
    rig.tick();
    CHECK(received == 1);
}

TEST_CASE("a service's outputs hold the key's value, and are written back") {
    Rig rig;
    rig.registry.service(
        "Count",
        [](int step, int& total, std::string& marks, int& unused) {
            total += step;
            marks += '|';
            CHECK(std::exchange(unused, 1) == 0);
        },
        param<int>("step"), output<int>("total"), output<std::string>("marks"),
        output<int>("unused", {.optional = true}));
    const auto tree_with = [](const std::string& total) {
        return R"({"blackboard": {"n": {"type": "int", "default": 10}, "f": {"type": "float"}},
            "globals": {"marks": {"type": "string"}}, "root": {"type": "Run", "services": [{"type": "Count",
            "interval": 2, "params": {"step": 3, "marks": {"key": "marks"}, "total": )" +
               total + "}}]}}";
    };
    CHECK(contains(rig.load(tree_with("1")).diagnostics().to_string(), "is an output"));
    CHECK(contains(rig.load(tree_with(R"({"key": "f"})")).diagnostics().to_string(), "type int"));
    rig.start(tree_with(R"({"key": "n"})"));
    for (int tick = 0; tick < 4; ++tick) {
        rig.tick(1);
    }
    CHECK(rig.keys().get<int>("n") == 16);
    CHECK(rig.world().globals().get<std::string>("marks") == "||");
}

TEST_CASE("on_halt is told why, and may take the params") {
    Rig rig;
    rig.registry.action(
                    "Use", [](int /*n*/) { return Status::Running; }, param<int>("n"))
        .on_start([&](EntityId /*entity*/, int number) { rig.note('+' + std::to_string(number)); })
        .on_halt([&](HaltReason reason, int number) {
            rig.note(std::string{to_string(reason)} + std::to_string(number));
        });
    rig.start(tree_of(R"({"type": "Selector", "children": [{"type": "Check", "params": {"expr": "stop"}},)" +
                          use_with(R"("n": 4)") + "]}",
                      R"("stop": {"type": "bool"})"));
    CHECK(rig.tick() == "+4");
    const TreeId other = *rig.world().load_text("other", tree_of(R"({"type": "Act"})"));
    std::string expected;
    SUBCASE("pre-empted") {
        rig.keys().set("stop", true);
        rig.world().tick(1);
        expected = "preempted4";
    }
    SUBCASE("reset") {
        rig.world().reset(rig.agent);
        expected = "reset4";
    }
    SUBCASE("given another tree") {
        rig.world().set_tree(rig.agent, other);
        expected = "reset4";
    }
    SUBCASE("reloaded") {
        rig.edit(tree_of(R"({"type": "Act"})"));
        expected = "reload4";
    }
    SUBCASE("removed") {
        rig.world().remove(rig.agent);
        expected = "removed4";
    }
    CHECK(rig.take_trace() == expected);
}

TEST_CASE("a mistake in the registry is reported by load, and does not stop its description") {
    struct Unregistered {};
    Rig rig;
    const auto ignore = [](const auto&... /*arguments*/) {};
    std::string expected;
    SUBCASE("a name used twice") {
        rig.registry.action("Act", [] {});
        expected = R"("Act" is registered twice)";
    }
    SUBCASE("a param declared twice") {
        rig.registry.action("Use", ignore, param<int>("n"), param<int>("n"));
        expected = "is declared twice";
    }
    SUBCASE("an unregistered type") {
        rig.registry.action("Use", ignore, param<Unregistered>("n", {.default_value = Unregistered{}}));
        expected = "Registry::value_type";
    }
    SUBCASE("a default out of range") {
        rig.registry.action("Use", ignore, param<int>("n", {.default_value = 0, .min = 1}));
        expected = "outside its range";
    }
    const LoadResult loaded = rig.load(tree_of(R"({"type": "Run"})"));
    CHECK_FALSE(static_cast<bool>(loaded));
    CHECK(contains(loaded.diagnostics().to_string(), expected));
    CHECK(nlohmann::json::accept(rig.registry.to_nodes_json()));
    CHECK(nlohmann::json::accept(rig.registry.to_schema()));
}

TEST_CASE("a declaration reaches the node list and the schema") {
    Registry<> registry;
    registry
        .action(
            "Chase", [](double /*speed*/) {},
            param<double>("speed", {.default_value = 2.5, .max = 7.5, .description = "Metres a second."}))
        .describe("Runs at the player.");
    for (const std::string& text : {registry.to_nodes_json(), registry.to_schema()}) {
        for (const char* part : {"Chase", "Runs at the player.", "speed", "2.5", "7.5", "Metres a second."}) {
            CAPTURE(part);
            CHECK(contains(text, part));
        }
    }
    CHECK(contains(registry.to_nodes_json(), R"("instant": true)"));
    CHECK_FALSE(contains(registry.to_nodes_json(), "WaitTime"));
    CHECK(contains(registry.to_schema(), "WaitTime"));
}

TEST_CASE("a world keeps what lambdas captured for as long as it needs it, and no longer") {
    auto captured = std::make_shared<int>(0);
    const std::weak_ptr<int> count = captured;
    std::optional<World<>> world;
    {
        Registry<> registry;
        registry
            .action("Count",
                    [captured] {
                        ++*captured;
                        return Status::Running;
                    })
            .on_halt([captured] { *captured += 10; });
        captured.reset();
        world.emplace(registry);
    }
    const AgentId agent = world->spawn(*world->load_text("a", tree_of(R"({"type": "Count"})")), {});
    world->tick(1);
    world->reset(agent);
    CHECK(*count.lock() == 11);
    world.reset();
    CHECK(count.expired());
}

}  // namespace graft::testing
