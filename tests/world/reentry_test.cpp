// Calls into a world from inside its own callbacks.
#include <functional>
#include <string>
#include <utility>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

constexpr const char* busy_tree = R"({"root": {"type": "Sequence", "services": [{"type": "Look"}],
    "children": [{"type": "Ready"}, {"type": "Job"}]}})";

/// Agents 1 and 2 are each running a Job. `meddle` is called once, from agent 1's callback named `site`.
struct Meddling : Rig {
    Meddling() {
        registry
            .action("Job",
                    [this](EntityId entity, Context& context) {
                        visit("tick", entity, context.is_starting() ? "+" : "",
                              context.has_event("Hit") ? "!" : "");
                        return Status::Running;
                    })
            .on_halt([this](EntityId entity) { visit("halt", entity, "-"); });
        registry.condition("Ready", [this](EntityId entity) {
            reach("condition", entity);
            return true;
        });
        registry.service("Look", [this](EntityId entity) { reach("service", entity); });
        options.on_reload = [this](const ReloadReport& /*report*/) {
            note("reloaded");
            reach("on_reload", EntityId{1});
        };
        start(busy_tree);
        other = world().spawn(tree, EntityId{2});
        idle_tree = *world().load_text("idle.tree.json", tree_of(R"({"type": "AlwaysRunning"})"));
        world().on_removed([this](AgentId /*agent*/, EntityId entity) { visit("on_removed", entity, "x"); });
        tick();
    }
    Meddling(const Meddling&) = delete;
    Meddling& operator=(const Meddling&) = delete;
    ~Meddling() { world().discard_agents(); }

    void visit(const std::string& callback, EntityId entity, const char* prefix, const char* suffix = "") {
        note(prefix + std::to_string(static_cast<int>(entity)) + suffix);
        reach(callback, entity);
    }

    void reach(const std::string& callback, EntityId entity) {
        if (callback == site && entity == EntityId{1} && meddle) {
            std::exchange(meddle, {})();
            note("|");
        }
    }

    /// The trace of the outermost call, where `|` follows the meddling, then `/`, then that of the next tick.
    std::string provoke() {
        if (site == "halt") {
            world().reset(agent);
        } else if (site == "on_removed") {
            world().remove(agent);
        } else if (site == "on_reload") {
            edit(std::string{busy_tree} + ' ');
        } else {
            world().tick(0.1);
        }
        note("/");
        return tick();
    }

    std::string site;
    std::function<void()> meddle;
    AgentId other;
    TreeId idle_tree;
};

/// What each kind of callback should give. Conditions and services come before the action's own token.
struct Traces {
    std::string tick, halt, on_removed, on_reload;
};

void check_from_each_callback(const std::function<void(Meddling&)>& meddle, const Traces& traces) {
    const std::string before_action = "| 1" + traces.tick.substr(std::string_view{"1 |"}.size());
    for (const auto& row : {std::pair{"tick", traces.tick},
                            {"condition", before_action},
                            {"service", before_action},
                            {"halt", traces.halt},
                            {"on_removed", traces.on_removed},
                            {"on_reload", traces.on_reload}}) {
        Meddling rig;
        rig.site = row.first;
        rig.meddle = [&] { meddle(rig); };
        CAPTURE(rig.site);
        CHECK(rig.provoke() == row.second);
    }
}

TEST_CASE("a callback removes its own agent") {
    check_from_each_callback(
        [](Meddling& rig) { CHECK(rig.world().remove(rig.agent).error() == Error::None); },
        {"1 | 2 -1 x1 / 2", "-1 | x1 / 2", "-1 x1 | / 2", "reloaded | -1 x1 / 2"});
}

TEST_CASE("a callback removes another agent, which gets no more ticks") {
    check_from_each_callback([](Meddling& rig) { rig.world().remove(rig.other); },
                             {"1 | -2 x2 / 1", "-1 | -2 x2 / +1", "-1 x1 | -2 x2 /", "reloaded | -2 x2 / 1"});
}

TEST_CASE("a callback resets its own agent") {
    check_from_each_callback([](Meddling& rig) { rig.world().reset(rig.agent); },
                             {"1 | 2 -1 / +1 2", "-1 | / +1 2", "-1 x1 | / 2", "reloaded | -1 / +1 2"});
}

TEST_CASE("a callback resets another agent") {
    check_from_each_callback(
        [](Meddling& rig) { rig.world().reset(rig.other); },
        {"1 | 2 -2 / 1 +2", "-1 | -2 / +1 +2", "-1 x1 | -2 / +2", "reloaded | -2 / 1 +2"});
}

TEST_CASE("a callback gives its own agent another tree") {
    check_from_each_callback([](Meddling& rig) { rig.world().set_tree(rig.agent, rig.idle_tree); },
                             {"1 | 2 -1 / 2", "-1 | / 2", "-1 x1 | / 2", "reloaded | -1 / 2"});
}

TEST_CASE("a callback gives another agent another tree") {
    check_from_each_callback([](Meddling& rig) { rig.world().set_tree(rig.other, rig.idle_tree); },
                             {"1 | 2 -2 / 1", "-1 | -2 / +1", "-1 x1 | -2 /", "reloaded | -2 / 1"});
}

TEST_CASE("an agent spawned from a callback first ticks on the next tick") {
    check_from_each_callback([](Meddling& rig) { rig.world().spawn(rig.tree, EntityId{3}); },
                             {"1 | 2 / 1 2 +3", "-1 | / +1 2 +3", "-1 x1 | / 2 +3", "reloaded | / 1 2 +3"});
}

TEST_CASE("an agent spawned and removed from one callback never ticks") {
    check_from_each_callback(
        [](Meddling& rig) { rig.world().remove(rig.world().spawn(rig.tree, EntityId{3})); },
        {"1 | 2 x3 / 1 2", "-1 | x3 / +1 2", "-1 x1 | x3 / 2", "reloaded | x3 / 1 2"});
}

TEST_CASE("an event from a callback is seen on the receiver's next tick to begin") {
    // A reset forgets what its own halts sent.
    check_from_each_callback([](Meddling& rig) { rig.world().broadcast(rig.tree, "Hit"); },
                             {"1 | 2! / 1! 2", "-1 | / +1 2!", "-1 x1 | / 2!", "reloaded | / 1! 2!"});
}

TEST_CASE("a reload asked for from a callback comes when the outermost call ends, or at the next tick") {
    check_from_each_callback(
        [](Meddling& rig) {
            rig.files->write("main.tree.json", tree_of(R"({"type": "AlwaysRunning"})"));
            CHECK(rig.world().reload().outcome() == ReloadOutcome::Deferred);
        },
        {"1 | 2 -1 -2 reloaded /", "-1 | -2 reloaded /", "-1 x1 | -2 reloaded /",
         "reloaded | / -1 -2 reloaded"});
}

TEST_CASE("calls that are put off apply in the order asked, and a removal ends them") {
    check_from_each_callback(
        [](Meddling& rig) {
            rig.world().reset(rig.other);
            rig.world().remove(rig.agent);
            rig.world().remove(rig.other);
            rig.world().remove(rig.other);
            rig.world().set_tree(rig.other, rig.tree);
        },
        {"1 | -2 -1 x1 x2 /", "-1 | -2 x1 x2 /", "-1 x1 | -2 x2 /", "reloaded | -2 -1 x1 x2 /"});
}

TEST_CASE("ticks, saves and snapshots are refused from a callback") {
    check_from_each_callback(
        [](Meddling& rig) {
            World<>& world = rig.world();
            Snapshot snapshot;
            for (const Result result : {world.tick(0.1), world.take_snapshot(snapshot),
                                        world.restore(snapshot), world.discard_agents()}) {
                CHECK(result.error() == Error::Busy);
            }
            CHECK(contains(rig.log.at(0), "a world cannot be ticked from inside one of its own callbacks"));
            CHECK(world.save().error() == Error::Busy);
            CHECK(world.load_save({}).error() == Error::Busy);
            CHECK(world.state_hash() == 0);
        },
        {"1 | 2 / 1 2", "-1 | / +1 2", "-1 x1 | / 2", "reloaded | / 1 2"});
}

TEST_CASE("on_removed may replace itself") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Run"})"));
    const AgentId second = rig.world().spawn(rig.tree, EntityId{2});
    rig.world().on_removed([&rig, word = std::string(40, 'a')](AgentId /*agent*/, EntityId /*entity*/) {
        rig.world().on_removed([&rig](AgentId /*agent*/, EntityId /*entity*/) { rig.note("new"); });
        rig.note(word.substr(0, 1));
    });
    rig.world().remove(rig.agent);
    rig.world().remove(second);
    CHECK(rig.take_trace() == "a new");
}

TEST_CASE("a spawn from inside a load is refused, since the load would drop it") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Run"})"));
    const SaveResult save = rig.world().save();
    const LoadSaveResult loaded = rig.world().load_save(save.bytes(), [&](EntityId id) {
        CHECK(rig.world().spawn(rig.tree, id) == AgentId{});
        return id;
    });
    CHECK(loaded.message().empty());
    CHECK(contains(rig.log.at(0), "cannot be spawned while a save is made or loaded"));
}

TEST_CASE("an on_reload that always asks for a reload gets one for each tick") {
    Rig rig;
    int reports = 0;
    rig.options.on_reload = [&](const ReloadReport& /*report*/) {
        ++reports;
        rig.world().reload();
    };
    rig.start(tree_of(R"({"type": "Run"})"));
    rig.edit("{");
    CHECK(reports == 1);
    CHECK(rig.tick() == "+Run");
    CHECK(reports == 2);
}

TEST_CASE("a reloaded hook cannot reach agents that are being moved") {
    struct Prying {
        std::function<void()> pry;
        struct State {};
        static Status tick() { return Status::Running; }
        void reloaded(State& /*state*/, const ChildMap& /*children*/) const { pry(); }
    };
    Rig rig;
    std::optional<Error> write;
    AgentId spawned;
    rig.registry.action<Prying>("Prying", {[&] {
                                    write = rig.keys().set("n", 1).error();
                                    spawned = rig.world().spawn(rig.tree, EntityId{2});
                                }});
    rig.start(tree_of(R"({"type": "Prying"})", R"("n": {"type": "int"})"));
    rig.tick();
    rig.edit(tree_of(R"({"type": "Prying", "id": "edited"})", R"("n": {"type": "int"})"));
    CHECK((write == Error::Busy));
    CHECK_FALSE(static_cast<bool>(spawned));
}

}  // namespace
}  // namespace graft::testing
