// A world on the game's allocator. tests/memory counts what escapes that.
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "support/budget.hpp"
#include "support/crowd.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

struct Budgeted : Rig {
    Budgeted() { options.allocator = budget; }

    std::shared_ptr<Budget> budget = std::make_shared<Budget>();
};

std::string waits_in_a_row(int count) {
    std::string children = R"({"type": "Run"})";
    for (int index = 0; index < count; ++index) {
        children += R"(, {"type": "Cooldown", "params": {"seconds": 1}, "child": {"type": "Walk"}})";
    }
    return tree_of(R"({"type": "MemSelector", "children": [)" + children + "]}");
}

TEST_CASE("a world gives all its memory back, once what has outlived it is gone too") {
    const auto budget = std::make_shared<Budget>();
    std::optional<Snapshot> snapshot{std::in_place};
    {
        Dice dice{1};
        Crowd crowd{random_trees(dice), 70, {.allocator = budget}};
        crowd.play_turn(1);
        REQUIRE(static_cast<bool>(crowd.world().take_snapshot(*snapshot)));
        const std::size_t total = crowd.world().memory().total_bytes();
        CHECK(total <= budget->used);
        CHECK(total + 100 > budget->used);
    }
    CHECK(budget->used > 0);
    snapshot.reset();
    CHECK(budget->used == 0);
    CHECK(budget.use_count() == 1);
}

TEST_CASE_FIXTURE(Budgeted, "the report tells the trees apart") {
    start(waits_in_a_row(1));
    const TreeId large = *world().load_text("large.tree.json", waits_in_a_row(200));
    for (int count = 0; count < 100; ++count) {
        world().spawn(large, {});
    }
    const MemoryReport report = world().memory();
    REQUIRE(report.trees().size() == 2);
    const TreeMemory& first = report.trees()[0];
    const TreeMemory& second = report.trees()[1];
    CHECK((first.tree() == tree && first.path() == "main.tree.json" && first.agent_count() == 1));
    CHECK((second.tree() == large && second.agent_count() == 100));
    CHECK(second.compiled_bytes() > 10 * first.compiled_bytes());
    CHECK(second.agent_bytes() > std::size_t{100} * 200 * sizeof(Time));
    CHECK(first.compiled_bytes() + second.compiled_bytes() + second.agent_bytes() < report.total_bytes());

    world().discard_agents();
    world().unload(large);
    CHECK(world().memory().total_bytes() <=
          report.total_bytes() - second.compiled_bytes() - second.agent_bytes());
}

TEST_CASE("a spawn without memory is refused, and changes nothing") {
    for (const GroupId group : {GroupId::None, GroupId{1}}) {
        Budgeted tight;
        Rig ample;
        tight.start(waits_in_a_row(3));
        ample.start(waits_in_a_row(3));
        tight.budget->limit = tight.budget->used;
        std::size_t refusals = 0;
        while (tight.world().agent_count() < 300) {
            if (const AgentId agent = tight.world().spawn(tight.tree, {}, {.group = group})) {
                REQUIRE(agent == ample.world().spawn(ample.tree, {}, {.group = group}));
            } else {
                tight.budget->limit += 500;
                ++refusals;
            }
        }
        CHECK(refusals > 10);
        CHECK(tight.log.at(0) == "spawn() was refused: out of memory");
        CHECK(tight.world().state_hash() == ample.world().state_hash());
        CHECK(tight.world().memory().borrowed_bytes() < 200);  // That is for the count of the log's lines.
    }
}

TEST_CASE_FIXTURE(Budgeted, "a load or an edit without memory is refused, and the agents go on") {
    start(waits_in_a_row(1));
    tick();
    files->write("other.tree.json", waits_in_a_row(20));
    const std::uint64_t hash = world().state_hash();
    budget->limit = budget->used;
    std::size_t refusals = 0;
    for (LoadResult loaded = world().load("other.tree.json"); !loaded;
         loaded = world().load("other.tree.json")) {
        REQUIRE(loaded.diagnostics().to_string() ==
                "other.tree.json:1:1: error: there is not enough memory to load this tree\n");
        REQUIRE(world().trees().size() == 1);
        budget->limit += 4000;
        ++refusals;
    }
    CHECK(refusals > 3);
    CHECK(world().memory().borrowed_bytes() == 0);

    budget->limit = budget->used;
    CHECK(contains(edit(waits_in_a_row(30)).diagnostics().to_string(), "not enough memory"));
    CHECK(world().state_hash() == hash);
    budget->lift_limit();
    CHECK(world().reload().outcome() == ReloadOutcome::Applied);
    CHECK(tick() == "Run");
}

TEST_CASE("a save that there is no memory for is refused, and the world stays as it was") {
    const auto budget = std::make_shared<Budget>();
    Dice dice{2};
    const TreeFiles files = random_trees(dice);
    Crowd saved{files, 150};
    saved.play_turn(1);
    const SaveResult whole = saved.world().save();
    const SaveResult one = saved.world().save_agent(saved.world().agents().at(0));

    Crowd crowd{files, 3, {.allocator = budget}};
    for (const SaveResult* save : {&one, &whole}) {
        const std::uint64_t hash = crowd.world().state_hash();
        const auto load = [&] {
            return save == &one ? crowd.world().load_agent(one.bytes(), {})
                                : crowd.world().load_save(whole.bytes(), {.has_saved_requests = true});
        };
        std::size_t refusals = 0;
        budget->limit = budget->used;
        for (LoadSaveResult loaded = load(); !loaded; loaded = load()) {
            REQUIRE(loaded.error() == Error::OutOfMemory);
            REQUIRE(crowd.world().state_hash() == hash);
            budget->limit += 10'000 * ++refusals;
        }
        CHECK(refusals > 1);
    }
    CHECK(crowd.world().state_hash() == saved.world().state_hash());
}

TEST_CASE_FIXTURE(Budgeted,
                  "a call that cannot be refused borrows from the global heap, and the log says so") {
    start(tree_of(R"({"type": "WaitEvent", "params": {"event": "Go"}})"));
    tick();
    budget->limit = budget->used;
    CHECK(static_cast<bool>(world().send(agent, "Go")));
    tick();
    CHECK(status() == Status::Success);
    CHECK(world().memory().borrowed_bytes() > 0);
    CHECK(contains(log.at(0), "bytes come from the global heap"));
}

TEST_CASE("a world that is called from another's callback uses its own allocator") {
    Budgeted outer;
    Budgeted inner;
    inner.start(waits_in_a_row(1));
    outer.registry.action("Fill", [&] {
        while (inner.world().agent_count() < 1000) {
            inner.world().spawn(inner.tree, {});
        }
    });
    outer.start(tree_of(R"({"type": "Fill"})"));
    const std::size_t before = outer.budget->used;
    outer.tick();
    CHECK(inner.world().agent_count() == 1000);
    CHECK(outer.budget->used == before);
}

TEST_CASE("a world sees nothing of what is registered after it, even through an earlier builder") {
    Rig rig;
    auto builder = rig.registry.action("Late", [] {});
    const std::string before = rig.world().nodes_json();
    builder.describe("Too late.").accept_any_params();
    CHECK(rig.world().nodes_json() == before);
    CHECK(contains(rig.registry.to_nodes_json(), "Too late."));
}

}  // namespace
}  // namespace graft::testing
