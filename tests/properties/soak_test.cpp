// Everything at once. Two crowds live the same lives, but one is also saved, rolled back and observed at
// random. GRAFT_SOAK_AGENTS sets the size of a crowd.
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <string>

#include <nlohmann/json.hpp>

#include <graft/observer.hpp>

#include "properties/places.hpp"
#include "properties/random_seeds.hpp"
#include "support/budget.hpp"
#include "support/crowd.hpp"

namespace graft::testing {
namespace {

constexpr std::size_t turns_in_a_life = 24;

/// No node uses this key, so only a reset may change what the game has put there.
TreeFiles with_keepsake(TreeFiles files) {
    for (auto& [path, text] : files) {
        nlohmann::json tree = nlohmann::json::parse(text);
        tree["blackboard"]["keepsake"] = {{"type", "int"}};
        text = tree.dump();
    }
    return files;
}

class Soak {
public:
    Soak(Dice& dice, std::size_t agents)
        : dice_(dice),
          calm_(files_, agents),
          disturbed_(files_, agents, {.allocator = budget_}),
          agents_(agents) {
        calm_.journal.throws = disturbed_.journal.throws = dice.one_in(2);
    }

    /// Returns how many agents have lived.
    std::size_t run() {
        for (std::size_t turn = 0; turn < turns_in_a_life; ++turn) {
            write_keepsakes();
            if (dice_.one_in(8)) {
                edit_at_random(files_, dice_);
                calm_.reload(files_);
                disturbed_.reload(files_);
            }
            disturb();
            check_keepsakes();
            play_turn();
        }
        REQUIRE(calm_.world().state_hash() == disturbed_.world().state_hash());
        check_places(calm_.world());
        check_places(disturbed_.world());
        REQUIRE(calm_.journal.open_actions.size() == calm_.running_actions());
        calm_.destroy_world();
        disturbed_.destroy_world();
        REQUIRE(calm_.journal.open_actions.empty());
        REQUIRE(calm_.journal.ended_twice == 0U);
        REQUIRE(budget_->used == 0U);
        return keepsakes_.size();
    }

private:
    void write_keepsakes() {
        for (const AgentId agent : calm_.world().agents()) {
            keepsakes_[calm_.world().entity(agent).value()] = static_cast<int>(dice_.below(1000));
        }
        for (Crowd* crowd : {&calm_, &disturbed_}) {
            for (const AgentId agent : crowd->world().agents()) {
                crowd->world().blackboard(agent).set("keepsake",
                                                     keepsakes_.at(crowd->world().entity(agent).value()));
            }
        }
    }

    void check_keepsakes() {
        for (const AgentId agent : disturbed_.world().agents()) {
            REQUIRE(disturbed_.world().blackboard(agent).get<int>("keepsake") ==
                    keepsakes_.at(disturbed_.world().entity(agent).value()));
        }
    }

    void disturb() {
        if (dice_.one_in(16)) {
            disturbed_.move_to_new_world();
            REQUIRE(calm_.world().state_hash() == disturbed_.world().state_hash());
        } else if (dice_.one_in(12)) {
            const std::string trace = disturbed_.journal.trace;
            Snapshot snapshot;
            REQUIRE(static_cast<bool>(disturbed_.world().take_snapshot(snapshot)));
            meddle(disturbed_, dice_.bits());
            disturbed_.play_turn(dice_.bits());
            REQUIRE(static_cast<bool>(disturbed_.world().restore(snapshot)));
            disturbed_.journal.trace = trace;
        } else if (dice_.one_in(12) && disturbed_.world().agent_count() > 0) {
            disturbed_.world().add_observer(observer_);
            observer_.watch(disturbed_.world().agents()[dice_.below(disturbed_.world().agent_count())]);
        }
    }

    /// Over a life, each agent is meddled with about once.
    void meddle(Crowd& crowd, std::uint64_t seed) const {
        Dice dice{seed};
        for (std::size_t count = 0; count < agents_ / turns_in_a_life; ++count) {
            crowd.meddle(dice);
        }
    }

    void play_turn() {
        const std::uint64_t seed = dice_.bits();
        meddle(calm_, ~seed);
        meddle(disturbed_, ~seed);
        REQUIRE((calm_.play_turn(seed) == disturbed_.play_turn(seed)));
    }

    Dice& dice_;
    TreeFiles files_ = with_keepsake(random_trees(dice_));
    std::shared_ptr<Budget> budget_ = std::make_shared<Budget>();
    Crowd calm_;
    Crowd disturbed_;
    std::size_t agents_;
    Observer observer_;
    std::map<EntityId, int> keepsakes_;
};

TEST_CASE("soak: no end, place or value is lost, and no two worlds part") {
    const auto agents = static_cast<std::size_t>(number_from("GRAFT_SOAK_AGENTS", 24));
    std::size_t lives = 0;
    for_random_seeds([&](Dice& dice) { lives += Soak{dice, agents}.run(); });
    std::cout << "soak: " << lives << " agents have lived\n";
    CHECK(lives >= agents);
}

}  // namespace
}  // namespace graft::testing
