#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <graft/observer.hpp>
#include <graft/profiler.hpp>

#include "support/crowd.hpp"
#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Writes zones down as `name:line( ... )`.
class ZoneDiary final : public Profiler {
public:
    std::uint64_t begin(const Zone& zone) noexcept override {
        text_ += zone.name() + (zone.kind() == ZoneKind::Node ? ':' + std::to_string(zone.line()) : "") + '(';
        return open_.emplace_back(++count);
    }
    void end(const Zone& /*zone*/, std::uint64_t begun) noexcept override {
        text_ += begun == open_.back() ? ")" : "out of turn)";
        open_.pop_back();
    }
    std::string take() { return std::exchange(text_, {}); }

    std::uint64_t count = 0;

private:
    std::string text_;
    std::vector<std::uint64_t> open_;
};

struct Profiled : Rig {
    Profiled() { options.profiler = diary; }

    std::shared_ptr<ZoneDiary> diary = std::make_shared<ZoneDiary>();
};

struct PassOn {
    static Status tick(Child child) { return child.tick(); }
};

TEST_CASE_FIXTURE(Profiled, "zones name the tick, each tree and each of the game's nodes") {
    registry.decorator<PassOn>("PassOn");
    registry.service("Scan", [] {});
    start(tree_of(R"({"type": "Sequence", "services": [{"type": "Scan"}], "children": [
        {"type": "AlwaysSuccess"},
        {"type": "PassOn", "child":
            {"type": "Run"}}]})"));
    world().spawn(tree, {});
    world().spawn(*world().load_text("other.tree.json", tree_of(R"({"type": "Sees"})")), {});
    const std::string one = "Scan:1()PassOn:3(Run:4())";
    tick();
    CHECK(diary->take() == "graft::tick(main.tree.json(" + one + one + ")other.tree.json(Sees:1()))");
}

TEST_CASE_FIXTURE(Profiled, "a node has its zone however it is ticked") {
    const std::string text =
        tree_of(R"({"type": "Sequence", "children": [{"type": "Check", "params": {"expr": "true"}},
        {"type": "LimitTime", "params": {"seconds": 99}, "child": {"type": "Run"}}]})");
    start(text);
    const auto check_ticks = [&] {
        for (int count = 0; count < 3; ++count) {
            tick();
            CHECK(diary->take() == "graft::tick(main.tree.json(Run:2()))");
        }
    };
    check_ticks();
    CHECK(static_cast<bool>(edit(' ' + text)));
    check_ticks();
    world().count_runs(true);
    check_ticks();
    Observer observer;
    world().add_observer(observer);
    observer.watch(agent);
    check_ticks();
    world().tick_parallel(0.1, [](std::size_t /*count*/, const auto& job) { job(0); });
    CHECK(diary->take() == "graft::tick(main.tree.json(Run:2()))");
}

TEST_CASE_FIXTURE(Profiled, "a zone ends when its node throws" * needs_exceptions()) {
    registry.action("Throw", []() -> Status { throw 7; });
    start(tree_of(R"({"type": "Throw"})"));
    tick();
    CHECK(diary->take() == "graft::tick(main.tree.json(Throw:1()))");
}

TEST_CASE("a profiler changes nothing") {
    const auto diary = std::make_shared<ZoneDiary>();
    Dice dice{3};
    for (int round = 0; round < 4; ++round) {
        const TreeFiles files = random_trees(dice);
        Crowd plain{files, 5};
        Crowd profiled{files, 5, {.profiler = diary}};
        for (std::uint64_t turn = 0; turn < 30; ++turn) {
            REQUIRE(plain.play_turn(turn) == profiled.play_turn(turn));
        }
        CHECK(plain.world().state_hash() == profiled.world().state_hash());
    }
    CHECK(diary->count > 300);
    CHECK_FALSE(contains(diary->take(), "out of turn"));
}

}  // namespace
}  // namespace graft::testing
