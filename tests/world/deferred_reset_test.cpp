// What survives a reset that a callback asks for.
#include <functional>
#include <string>
#include <utility>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Three pages of agents, each of which notes the events that it sees.
struct Respawning : Rig {
    explicit Respawning(bool parallel) : in_parallel(parallel) {
        registry
            .action("Live",
                    [this](Context& context) {
                        for (const Event event : context.events()) {
                            note(std::string{event.name()});
                        }
                        if (context.agent() == caller && script) {
                            std::exchange(script, {})(context);
                        }
                        return Status::Running;
                    })
            .on_halt([](Context& context) {
                context.blackboard().set("health", -1);
                context.send(context.agent(), "Halted");
            });
        start(tree_of(R"({"type": "Live"})",
                      R"("health": {"type": "int", "default": 100}, "rage": {"type": "int"})"));
        boss_tree = *world().load_text(
            "boss", tree_of(R"({"type": "Live"})",
                            R"("health": {"type": "int"}, "phase": {"type": "float", "default": 1})"));
        while (world().agent_count() < 130) {
            last = world().spawn(tree, {});
        }
        tick();
    }

    /// Runs `work` in the tick of `from`, and returns the events seen in that tick and the next.
    std::string run(AgentId from, std::function<void(Context&)> work) {
        caller = from;
        script = std::move(work);
        if (in_parallel) {
            world().tick_parallel(0.1, [](std::size_t count, const auto& job) {
                while (count > 0) {
                    job(--count);
                }
            });
        } else {
            world().tick(0.1);
        }
        note("/");
        return tick();
    }

    bool in_parallel;
    AgentId last;
    AgentId caller;
    TreeId boss_tree;
    std::function<void(Context&)> script;
};

TEST_CASE("an agent's own reset wipes what it did before asking, and keeps what it did after") {
    for (const bool in_parallel : {false, true}) {
        Respawning rig{in_parallel};
        CHECK(rig.run(rig.agent, [&](Context& context) {
            rig.world().reset(rig.agent);
            context.blackboard().set("rage", 9);
            context.send(rig.agent, "Before");
            rig.world().reset(rig.agent);
            context.blackboard().set("health", 200);
            rig.keys().set("health", rig.keys().get<int>("health").value_or(0) + 50);
            context.send(rig.agent, "After");
        }) == "/ After");
        CHECK(rig.keys().get<int>("health") == 250);
        CHECK(rig.keys().get<int>("rage") == 0);
    }
}

TEST_CASE("an event that follows another agent's reset reaches its new run, and only that") {
    for (const bool in_parallel : {false, true}) {
        Respawning rig{in_parallel};
        CHECK(rig.run(rig.last, [&](Context& context) {
            context.send(rig.agent, "Before");
            rig.world().reset(rig.agent);
            context.send(rig.agent, "After");
        }) == "/ After");
        CHECK(rig.run(rig.agent, [&](Context& context) {
            rig.world().reset(rig.last);
            context.send(rig.last, "After");
        }) == "/ After");
    }
}

TEST_CASE("a write that follows another agent's reset outlasts the end of that agent's old run") {
    Respawning rig{false};
    const Blackboard keys = rig.world().blackboard(rig.last);
    rig.run(rig.agent, [&](Context& /*context*/) {
        keys.set("rage", 9);
        rig.world().reset(rig.last);
        keys.set("health", 250);
    });
    CHECK(keys.get<int>("health") == 250);
    CHECK(keys.get<int>("rage") == 0);
}

TEST_CASE("after set_tree, the new tree's keys and broadcasts reach the agent") {
    for (const bool in_parallel : {false, true}) {
        Respawning rig{in_parallel};
        CHECK(rig.run(rig.agent, [&](Context& context) {
            rig.world().set_tree(rig.agent, rig.boss_tree);
            CHECK(rig.keys().get<double>("phase") == 1);
            CHECK(static_cast<bool>(context.blackboard().set("phase", 2)));
            CHECK(rig.keys().get<double>("phase") == 2);
            rig.keys().set("health", 900);
            rig.keys().set("rage", 9);
            rig.world().broadcast(rig.boss_tree, "Roar");
        }) == "/ Roar");
        CHECK(rig.keys().get<double>("phase") == 2);
        CHECK(rig.keys().get<int>("health") == 900);
        REQUIRE(rig.log.size() == 1);
        CHECK(contains(rig.log[0], "the value written to \"rage\" is lost"));
    }
}

TEST_CASE("a kept write finds its key after a reload that comes before the reset") {
    Respawning rig{false};
    rig.files->write("main.tree.json", tree_of(R"({"type": "Live"})",
                                               R"("armor": {"type": "vec3"}, "health": {"type": "int"})"));
    rig.run(rig.agent, [&](Context& /*context*/) {
        rig.world().reload();
        rig.world().reset(rig.last);
        rig.world().blackboard(rig.last).set("health", 250);
    });
    CHECK(rig.world().blackboard(rig.last).get<int>("health") == 250);
}

}  // namespace
}  // namespace graft::testing
