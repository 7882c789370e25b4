// Callbacks that throw, and arguments that make no sense.
#include <limits>
#include <stdexcept>
#include <string>

#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Throws from the hook that `*hook` names, for entity 1 only.
struct Brittle {
    const std::string* hook = nullptr;

    struct State {
        EntityId owner{};
        std::string heap = std::string(64, '.');
        void serialize(Archive& archive) { archive.field("owner", owner); }
    };

    void reach(std::string_view name, EntityId entity) const {
        if (*hook == name && entity == EntityId{1}) {
            throw std::runtime_error{"broke in " + *hook};
        }
    }
    void start(EntityId entity, State& state) const { reach("start", state.owner = entity); }
    void halt(EntityId entity) const { reach("halt", entity); }
    void reloaded(State& state, const ChildMap& /*children*/) const { reach("reloaded", state.owner); }
};

struct BrittleAction : Brittle {
    [[nodiscard]] Status tick(EntityId entity) const {
        reach("tick", entity);
        return Status::Running;
    }
};

struct BrittleDecorator : Brittle {
    [[nodiscard]] Status tick(EntityId entity, Child child) const {
        const Status status = child.tick();
        reach("decorator", entity);
        return status;
    }
};

struct Faults : Rig {
    Faults() {
        registry.action<BrittleAction>("Fragile", {{&hook}});
        registry.decorator<BrittleDecorator>("Wrap", {{&hook}});
        registry.condition("Test", [this](EntityId entity) {
            Brittle{&hook}.reach("condition", entity);
            return true;
        });
        registry.service("Probe", [this](EntityId entity) { Brittle{&hook}.reach("service", entity); });
    }
    Faults(const Faults&) = delete;
    Faults& operator=(const Faults&) = delete;
    ~Faults() { world().discard_agents(); }

    void start_two(std::string_view root) {
        start(tree_of(root));
        other = world().spawn(tree, EntityId{2});
    }

    [[nodiscard]] Lines fault_at(int column, const std::string& node) const {
        return {"main.tree.json:1:" + std::to_string(column) + ": agent " + std::to_string(agent.bits()) +
                ": " + node + " threw: broke in " + hook};
    }

    std::string hook;
    AgentId other;
};

TEST_CASE_FIXTURE(Faults,
                  "a leaf that throws is logged and fails, and other agents go on" * needs_exceptions()) {
    std::string type = "Fragile";
    SUBCASE("start") {
        hook = "start";
    }
    SUBCASE("tick") {
        hook = "tick";
    }
    SUBCASE("condition") {
        hook = "condition";
        type = "Test";
    }
    start_two(R"({"id": "it", "type": ")" + type + "\"}");
    tick();
    CHECK(log == fault_at(10, '"' + type + R"(" (id "it"))"));
    CHECK(status() == Status::Failure);
    CHECK(world().status(other) == (type == "Test" ? Status::Success : Status::Running));
}

TEST_CASE_FIXTURE(Faults,
                  "a service that throws fails the node it stands on, which is halted" * needs_exceptions()) {
    start_two(R"({"type": "Run", "services": [{"type": "Probe"}]})");
    CHECK(tick() == "+Run +Run");
    hook = "service";
    CHECK(tick() == "-Run Run");
    CHECK(log == fault_at(39, R"("Probe")"));
    CHECK(status() == Status::Failure);
}

TEST_CASE_FIXTURE(Faults, "a decorator that throws has its running child halted" * needs_exceptions()) {
    start_two(R"({"type": "Wrap", "child": {"type": "Run"}})");
    tick();
    hook = "decorator";
    CHECK(tick() == "Run -Run Run");
    CHECK(log == fault_at(10, R"("Wrap")"));
    CHECK(status() == Status::Failure);
}

TEST_CASE_FIXTURE(Faults, "a halt that throws does not stop the others" * needs_exceptions()) {
    start_two(R"({"type": "Parallel", "children": [{"type": "Fragile"}, {"type": "Run"}]})");
    tick();
    hook = "halt";
    world().remove(agent);
    CHECK(take_trace() == "-Run");
    CHECK(log == fault_at(44, R"("Fragile")"));
    CHECK(world().agents() == std::vector{other});
}

TEST_CASE_FIXTURE(Faults,
                  "a reloaded hook that throws is logged, and the edit applies" * needs_exceptions()) {
    start_two(R"({"type": "Wrap", "child": {"type": "Run"}})");
    tick();
    const SaveResult save = world().save();
    hook = "reloaded";
    const std::string edited = tree_of(R"({"type": "Wrap", "child": {"type": "Walk"}})");
    SUBCASE("in a reload") {
        CHECK(edit(edited).outcome() == ReloadOutcome::Applied);
    }
    SUBCASE("in a load") {
        world().discard_agents();
        edit(edited);
        CHECK(world().load_save(save.bytes()).message().empty());
    }
    take_trace();
    CHECK(log == fault_at(10, R"("Wrap")"));
    CHECK(tick() == "+Walk +Walk");
}

TEST_CASE_FIXTURE(Faults, "a fault that repeats does not flood the log" * needs_exceptions()) {
    hook = "tick";
    start_two(R"({"type": "Fragile"})");
    for (int count = 0; count < 1000; ++count) {
        world().tick(0.1);
    }
    REQUIRE(log.size() == 4);
    CHECK(log.back().ends_with("(1000 times so far)"));
}

TEST_CASE_FIXTURE(Rig, "on_removed and deferred work may throw" * needs_exceptions()) {
    registry.action("Later", [](Context& context) { context.defer([] { throw 7; }); });
    start(tree_of(R"({"type": "Later"})"));
    world().on_removed([](AgentId /*agent*/, EntityId /*entity*/) { throw std::runtime_error{"no"}; });
    tick();
    world().remove(agent);
    CHECK(log == Lines{"a function given to Context::defer threw: something that is not a std::exception",
                       "on_removed threw: no"});
    CHECK(world().agent_count() == 0);
}

TEST_CASE_FIXTURE(Rig, "a stale handle is refused, even once its slot has another agent") {
    start(tree_of(R"({"type": "Run"})", R"("n": {"type": "int"})"));
    world().remove(agent);
    world().spawn(tree, EntityId{2});
    for (const AgentId stale : {agent, AgentId{}, AgentId::from_bits(~std::uint64_t{0})}) {
        for (const Result result :
             {world().remove(stale), world().reset(stale), world().set_tree(stale, tree),
              world().pause(stale), world().resume(stale), world().set_tick_interval(stale, 2),
              world().wake(stale), world().send(stale, "Hit"), world().blackboard(stale).set("n", 1)}) {
            CHECK(result.error() == Error::StaleAgent);
        }
        CHECK_FALSE(world().entity(stale).has_value());
        CHECK(world().save_agent(stale).error() == Error::StaleAgent);
    }
    CHECK(log.at(0) == "remove() was refused: " + std::string{Result{Error::StaleAgent}.message()});
    CHECK(tick() == "+Run");
}

TEST_CASE_FIXTURE(Rig, "a dt that is negative, not a number or too long is refused") {
    start(tree_of(R"({"type": "Run"})"));
    for (const double seconds : {-0.1, -1e-300, not_a_number, infinity, -infinity, 1e300, 4e9}) {
        CHECK(world().tick(seconds).error() == Error::BadValue);
    }
    for (const Time dt : {Time::min(), Time{-1}, Time::max()}) {
        CHECK(world().tick(dt).error() == Error::BadValue);
    }
    CHECK(contains(log.at(0), "dt must be a number of at least 0"));
    CHECK(world().time().count() == 0);
    CHECK(tick(3e9) == "+Run");
    CHECK(world().tick(3e9).error() == Error::BadValue);
}

/// The traces of two ticks, a year apart, with the key `x` at `value`.
std::string two_ticks_with(double value, std::string_view root) {
    Rig rig;
    rig.start(tree_of(root, R"("x": {"type": "float"})"));
    rig.keys().set("x", value);
    const std::string first = rig.tick();
    CHECK(rig.world().load_save(rig.world().save().bytes()).message().empty());
    return first + '/' + rig.tick(3e7);
}

TEST_CASE("a weight that is not a number counts as 0, and an infinite one always wins") {
    for (const std::string type : {"RandomSelector", "PrioritySelector"}) {
        const std::string root = R"({"type": ")" + type + R"(", "children": [
            {"type": "Walk"}, {"type": "Run", "weight": {"key": "x"}}, {"type": "Act", "weight": 0}]})";
        CHECK(two_ticks_with(not_a_number, root) == "+Walk/Walk");
        CHECK(two_ticks_with(-infinity, root) == "+Walk/Walk");
        CHECK(two_ticks_with(infinity, root) == "+Run/Run");
    }
}

TEST_CASE("a limit that is not a number is its lowest, and an infinite one never comes") {
    const char* const timed =
        R"({"type": "LimitTime", "params": {"seconds": {"key": "x"}}, "child": {"type": "Run"}})";
    const char* const counted =
        R"json({"type": "LimitTicks", "params": {"ticks": {"expr": "floor(x)"}}, "child": {"type": "Run"}})json";
    const char* const paused =
        R"({"type": "Cooldown", "params": {"seconds": {"key": "x"}}, "child": {"type": "Act"}})";
    for (const double low : {not_a_number, -infinity}) {
        CHECK(two_ticks_with(low, timed) == "+Run/-Run");
        CHECK(two_ticks_with(low, counted) == "/");
        CHECK(two_ticks_with(low, paused) == "Act/Act");
    }
    CHECK(two_ticks_with(infinity, timed) == "+Run/Run");
    CHECK(two_ticks_with(infinity, counted) == "+Run/Run");
    CHECK(two_ticks_with(infinity, paused) == "Act/");
}

TEST_CASE_FIXTURE(Rig, "destroying a world, or assigning to it, halts its agents and then tells the game") {
    const auto populate = [&](World<>& doomed) {
        doomed.spawn(*doomed.load_text("run.tree.json", tree_of(R"({"type": "Run"})")), EntityId{1});
        doomed.on_removed([&](AgentId /*agent*/, EntityId /*entity*/) { note("removed"); });
        doomed.tick(0.1);
    };
    {
        World<> doomed{registry, options};
        populate(doomed);
        doomed = World<>{registry, options};
        CHECK(take_trace() == "+Run -Run removed");
        populate(doomed);
    }
    CHECK(take_trace() == "+Run -Run removed");
}

}  // namespace
}  // namespace graft::testing
