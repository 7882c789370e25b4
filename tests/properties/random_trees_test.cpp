// What must hold for any tree.
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <graft/observer.hpp>

#include "properties/random_seeds.hpp"
#include "support/crowd.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing {
namespace {

constexpr std::uint64_t turns = 40;
constexpr std::size_t crowd_size = 4;

using Disturbance = std::function<void(Crowd& crowd, const TreeFiles& files, Dice& dice)>;

/// Plays two crowds alike, but for `disturb`, which one of them suffers before each turn.
void check_changes_nothing(const Disturbance& disturb) {
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = random_trees(dice);
        Crowd calm{files, crowd_size};
        Crowd disturbed{files, crowd_size};
        calm.journal.throws = disturbed.journal.throws = dice.one_in(4);
        for (std::uint64_t turn = 0; turn < turns; ++turn) {
            if (dice.one_in(30)) {
                edit_at_random(files, dice);
                calm.reload(files);
                disturbed.reload(files);
            }
            disturb(disturbed, files, dice);
            REQUIRE(calm.world().state_hash() == disturbed.world().state_hash());
            const std::uint64_t seed = dice.bits();
            REQUIRE(calm.play_turn(seed) == disturbed.play_turn(seed));
        }
        REQUIRE(calm.world().state_hash() == disturbed.world().state_hash());
    });
}

TEST_CASE("every action that starts ends exactly once") {
    std::uint64_t actions = 0;
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = random_trees(dice);
        Crowd crowd{files, 2 * crowd_size};
        crowd.journal.throws = dice.one_in(2);
        for (std::uint64_t turn = 0; turn < turns; ++turn) {
            if (dice.one_in(8)) {
                edit_at_random(files, dice);
                crowd.reload(files);
            }
            crowd.play_turn(dice.bits());
            REQUIRE(crowd.journal.open_actions.size() == crowd.running_actions());
        }
        crowd.destroy_world();
        REQUIRE(crowd.journal.open_actions.empty());
        REQUIRE(crowd.journal.ended_twice == 0U);
        actions += crowd.journal.actions_begun;
    });
    CHECK(actions > 50);
}

TEST_CASE("reloading files that say the same changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& files, Dice& dice) {
        if (dice.one_in(12)) {
            REQUIRE(crowd.world().reload().outcome() == ReloadOutcome::Unchanged);
            TreeFiles indented = files;
            for (auto& [path, text] : indented) {
                text.insert(0, std::string(1 + dice.below(1000), ' '));
            }
            crowd.reload(indented);
        }
    });
}

TEST_CASE("moving to a new world through a save changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& /*files*/, Dice& dice) {
        if (dice.one_in(12)) {
            crowd.move_to_new_world();
        }
    });
}

TEST_CASE("running ahead and going back to a snapshot changes nothing") {
    Snapshot snapshot;
    check_changes_nothing([&](Crowd& crowd, const TreeFiles& /*files*/, Dice& dice) {
        if (dice.one_in(4)) {
            const std::string trace = crowd.journal.trace;
            REQUIRE(static_cast<bool>(crowd.world().take_snapshot(snapshot)));
            while (!dice.one_in(4)) {
                crowd.play_turn(dice.bits());
            }
            REQUIRE(static_cast<bool>(crowd.world().restore(snapshot)));
            crowd.journal.trace = trace;
        }
    });
}

TEST_CASE("keeping agents awake changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& /*files*/, Dice& /*dice*/) {
        WorldBase& world = crowd.world();
        detail::Access::core(world).population().agents.for_each([](detail::Agent agent) { agent.wake(); });
    });
}

TEST_CASE("counting runs changes nothing") {
    check_changes_nothing([](Crowd& crowd, const TreeFiles& /*files*/, Dice& dice) {
        if (dice.one_in(4)) {
            REQUIRE(static_cast<bool>(crowd.world().count_runs(!dice.one_in(4))));
        }
    });
}

/// Works out from traces alone which nodes are running, and notes the first step that contradicts that.
class RunningByTraces : public Observer {
public:
    void before_tick(Time /*dt*/) override {
        for (const AgentId agent : world()->agents()) {
            const std::set<NodeIndex> actual = running_nodes(agent);
            expect(running_.try_emplace(agent, actual).first->second == actual, agent);
            watch(agent);
        }
    }

    void on_trace(const Trace& trace) override {
        std::set<NodeIndex>& running = running_[trace.agent()];
        std::string& story = stories_[trace.agent()] = "";
        for (const Step& step : trace.steps()) {
            story += " " + std::to_string(step.node()) + trace.outline()[step.node()].type() +
                     "+=-@!>*"[static_cast<std::size_t>(step.kind())] +
                     (step.kind() == StepKind::Returned ? to_string(step.status())[0] : ' ');
            const bool ends = step.kind() == StepKind::Halted ||
                              (step.kind() == StepKind::Returned && step.status() != Status::Running);
            if (step.kind() == StepKind::Started) {
                expect(running.insert(step.node()).second, trace.agent());
            } else if (ends) {
                expect(running.erase(step.node()) == 1, trace.agent());
            } else if (step.kind() == StepKind::Returned) {
                expect(running.contains(step.node()), trace.agent());
            }
            ++steps;
        }
        const Step& last = trace.steps().back();
        expect(trace.halt_reason() != HaltReason::Preempted || last.node() == 0 ||
                   last.kind() != StepKind::Returned,
               trace.agent());
    }

    /// An edit may put new parents around the nodes that go on running.
    void on_outline_changed(AgentId agent, std::span<const NodeIndex> kept) override {
        std::set<NodeIndex>& running = running_[agent];
        for (const NodeIndex node : std::exchange(running, running_nodes(agent))) {
            expect(kept[node] == no_node || running.contains(kept[node]), agent);
        }
    }

    std::size_t steps = 0;
    std::string contradiction;

private:
    std::set<NodeIndex> running_nodes(AgentId agent) {
        const std::vector<NodeIndex> nodes = world()->running_nodes(agent);
        return {nodes.begin(), nodes.end()};
    }

    void expect(bool holds, AgentId agent) {
        if (!holds && contradiction.empty()) {
            contradiction = "after" + stories_[agent];
        }
    }

    std::map<AgentId, std::set<NodeIndex>> running_;
    std::map<AgentId, std::string> stories_;
};

TEST_CASE("watching agents changes nothing, and their traces account for every node that runs") {
    std::size_t steps = 0;
    std::optional<RunningByTraces> observer;
    check_changes_nothing([&](Crowd& crowd, const TreeFiles& /*files*/, Dice& /*dice*/) {
        if (!observer || observer->world() == nullptr) {
            crowd.world().add_observer(observer.emplace());
        }
        REQUIRE(observer->contradiction == "");
        steps += std::exchange(observer->steps, 0);
    });
    CHECK(steps > 1000);
}

}  // namespace
}  // namespace graft::testing
