// Control nodes of the kind that imported trees leave to the game, written with the public API alone.
#include <cstdint>
#include <memory>
#include <string>

#include <graft/graft.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Runs its first child. After each failure it runs the second, and then tries again.
struct Recovery {
    Param<int> retries;

    struct State {
        int failures = 0;
        void serialize(Archive& archive) { archive.field("failures", failures); }
    };

    Status tick(Context& context, Children children, State& state) const {
        const Child task = children[0];
        const Child remedy = children[1];
        if (task.status() != Status::Failure) {
            const Status status = task.tick();
            if (status != Status::Failure || ++state.failures > retries.get(context)) {
                return status;
            }
        }
        const Status status = remedy.tick();
        if (status == Status::Success) {
            task.halt();  // Forgets its failure.
        }
        return status == Status::Failure ? Status::Failure : Status::Running;
    }
};

/// Starts its child at most `hz` times a second, and runs in between.
struct RateLimit {
    Param<double> hz;

    struct Memory {
        bool has_started = false;
        double last_start = 0;

        void serialize(Archive& archive) {
            archive.field("has_started", has_started);
            archive.field("last_start", last_start);
        }
    };

    Status tick(Context& context, Child child, Memory& memory) const {
        if (child.status() != Status::Running) {
            if (memory.has_started && context.now() < memory.last_start + (1 / hz.get(context))) {
                return Status::Running;
            }
            memory = {true, context.now()};
        }
        return child.tick();
    }
};

std::string navigation(int retries, int hz) {
    return tree_of(R"({"type": "Selector", "children": [{"type": "Sees"},
        {"type": "Recovery", "params": {"retries": )" +
                   std::to_string(retries) + R"(}, "children": [
          {"type": "RateLimit", "params": {"hz": )" +
                   std::to_string(hz) + R"(}, "child": {"type": "Plan"}},
          {"type": "BackUp"}]}]})");
}

struct Robot : Rig {
    Robot() {
        registry.composite<Recovery>("Recovery").param("retries", &Recovery::retries, {.min = 0});
        registry.decorator<RateLimit>("RateLimit").param("hz", &RateLimit::hz, {.min = 0.001});
        registry.action("Plan", [this] {
            note("Plan");
            return false;
        });
        registry
            .action("BackUp",
                    [this](Context& context) {
                        note(context.is_starting() ? "+BackUp" : "BackUp");
                        return context.is_starting() ? Status::Running : Status::Success;
                    })
            .on_halt([this] { note("-BackUp"); });
    }

    std::string step() { return tick(0.25); }
};

TEST_CASE("a game's recovery and rate limit run to the end of their retries") {
    Robot robot;
    robot.start(navigation(1, 1));
    CHECK(robot.step() == "Sees Plan +BackUp");
    CHECK(robot.step() == "Sees BackUp");
    CHECK(robot.step() == "Sees");
    CHECK(robot.step() == "Sees");
    CHECK(robot.status() == Status::Running);
    CHECK(robot.step() == "Sees Plan");
    CHECK(robot.status() == Status::Failure);
}

TEST_CASE("a halt reaches the remedy, and clears the retries but not the rate limit") {
    Robot robot;
    robot.start(navigation(1, 1));
    CHECK(robot.step() == "Sees Plan +BackUp");
    robot.sees = true;
    CHECK(robot.step() == "Sees -BackUp");
    robot.sees = false;
    CHECK(robot.step() == "Sees");
    CHECK(robot.step() == "Sees");
    CHECK(robot.step() == "Sees Plan +BackUp");
}

TEST_CASE("a reload keeps the remedy running and the retries spent, under the new params") {
    Robot robot;
    robot.start(navigation(5, 1));
    CHECK(robot.step() == "Sees Plan +BackUp");
    REQUIRE(robot.edit(navigation(1, 2)));
    CHECK(robot.step() == "Sees BackUp");
    CHECK(robot.step() == "Sees Plan");
    CHECK(robot.status() == Status::Failure);
}

TEST_CASE("a save carries the remedy, the retries and the rate limit to a new world") {
    Robot robot;
    robot.start(navigation(1, 1));
    CHECK(robot.step() == "Sees Plan +BackUp");

    Robot later;
    later.files->write("main.tree.json", navigation(1, 1));
    REQUIRE(later.world().load_save(robot.world().save().bytes()).message() == "");
    later.agent = robot.agent;
    CHECK(later.step() == "Sees BackUp");
    CHECK(later.step() == "Sees");
    CHECK(later.step() == "Sees");
    CHECK(later.step() == "Sees Plan");
    CHECK(later.status() == Status::Failure);
}

struct alignas(64) WidelyAligned {
    std::shared_ptr<int> witness;

    [[nodiscard]] bool tick(Context& /*context*/) const {
        return reinterpret_cast<std::uintptr_t>(this) % alignof(WidelyAligned) == 0;
    }
};

TEST_CASE("each node's struct is aligned as it asks, and ends with its world") {
    const auto witness = std::make_shared<int>();
    {
        Rig rig;
        rig.registry.condition<WidelyAligned>("Aligned", {witness});
        const auto owners_before = witness.use_count();
        rig.start(
            R"({"root": {"type": "Sequence", "children": [{"type": "Aligned"}, {"type": "Aligned"}, {"type": "Aligned"}]}})");
        rig.tick();
        CHECK(rig.status() == Status::Success);
        CHECK(witness.use_count() == owners_before + 3);
    }
    CHECK(witness.use_count() == 1);
}

}  // namespace
}  // namespace graft::testing
