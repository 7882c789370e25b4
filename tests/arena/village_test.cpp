#include <algorithm>
#include <set>
#include <string>

#include <doctest/doctest.h>

#include "match.hpp"
#include "scripted_player.hpp"

namespace arena::testing {

namespace {

struct Village : Match {
    Village() { game.begin(village_scene()); }

    [[nodiscard]] bool is_doing(const Enemy& who, std::string_view type) {
        return std::ranges::count(game.world().running_actions(who.agent), type, &graft::NodeInfo::type) > 0;
    }
    [[nodiscard]] std::ptrdiff_t count_doing(std::string_view type) {
        return std::ranges::count_if(scene.enemies, [&](const Enemy& who) { return is_doing(who, type); });
    }
    [[nodiscard]] graft::Blackboard boss_keys() { return game.world().blackboard(scene.boss().agent); }
    void hit_boss(int amount) {
        game.world().send(scene.boss().agent, "Hit", {{"amount", amount}, {"from", player_entity}});
    }
};

Controls stay_unhurt(const Scene& /*scene*/) {
    return {.away = true};
}

TEST_CASE(
    "when one guard of the squad sees the player all come, and two attack at a time while the rest circle") {
    Village village;
    village.put_player_at(village.enemy("Gate sentry").position + Vec3{-2, 0});
    village.play(stay_unhurt, 0.5);
    CHECK(village.is_doing(village.enemy("West sentry"), "MoveTo"));

    std::set<std::string> attackers;
    std::ptrdiff_t most_circling = 0;
    for (int frame = 0; frame < 15 * frames_per_second; ++frame) {
        village.step(stay_unhurt);
        std::size_t attacking = 0;
        for (const Enemy& guard : village.scene.enemies) {
            if (guard.breed == Breed::Squad &&
                (village.is_doing(guard, "Chase") || village.is_doing(guard, "Strike") ||
                 village.is_doing(guard, "Animate"))) {
                attackers.insert(guard.name);
                ++attacking;
            }
        }
        REQUIRE(attacking <= 2);
        most_circling = std::max(most_circling, village.count_doing("Circle"));
    }
    CHECK(most_circling == 3);
    CHECK(attackers.size() == 5);
    CHECK(village.complaints.empty());
}

TEST_CASE("the champion's wind-up cannot be staggered, but he can be killed in it") {
    Village village;
    village.game.skip_to_boss();
    const Enemy& boss = village.scene.boss();
    village.play_until(stay_unhurt, [&] { return boss.pose.name == "smash"; });
    const int health = village.game.boss_health();
    village.hit_boss(5);
    village.step(stay_unhurt);
    CHECK(boss.pose.name == "smash");
    CHECK(village.game.boss_health() == health - 5);

    village.play_until(stay_unhurt, [&] { return boss.pose.name.empty(); });
    village.hit_boss(5);
    village.step(stay_unhurt);
    CHECK(boss.pose.name == "stagger");

    village.play_until(stay_unhurt, [&] { return boss.pose.name == "smash"; });
    village.hit_boss(100);
    village.step(stay_unhurt);
    CHECK(boss.pose.name == "death");
    CHECK(village.scene.stage == Stage::Won);
    CHECK(village.game.world().blackboard(village.enemy("Slinger").agent).get<graft::EntityId>("foe") ==
          graft::EntityId::None);
}

TEST_CASE("the champion turns on whoever hit him") {
    Village village;
    village.game.skip_to_boss();
    village.play_until(stay_unhurt, [&] { return village.enemy("Slinger").stun > 0; });
    CHECK(village.boss_keys().get<graft::EntityId>("foe") != player_entity);
    village.hit_boss(1);
    village.play_until(stay_unhurt, [&] {
        return distance(village.scene.boss().position, village.enemy("Slinger").position) > 5;
    });
    CHECK(village.boss_keys().get<graft::EntityId>("foe") == player_entity);
    CHECK(village.complaints.empty());
}

TEST_CASE("the villager sees to each need with the tree that its object brings") {
    Village village;
    std::vector<std::string> clips;
    village.play_until(stand_still, [&] {
        if (const std::string& clip = village.enemy("Villager").pose.name;
            !clip.empty() && std::ranges::count(clips, clip) == 0) {
            clips.push_back(clip);
        }
        return clips.size() == 6;
    });
    CHECK(clips == std::vector<std::string>{"draw water", "drink", "soup", "bread", "cheese", "sleep"});
    CHECK(village.complaints.empty());
}

TEST_CASE("a quick-load in the village gives the same future") {
    Village village;
    Match loaded;
    for (int round = 0; round < 12; ++round) {
        REQUIRE(loaded.game.load(village.game.save()));
        village.play(
            [](const Scene& scene) {
                Controls controls = play_well(scene);
                controls.away = true;
                return controls;
            },
            3.1);
        for (const Controls& controls : std::exchange(village.history, {})) {
            loaded.game.step(controls);
        }
        REQUIRE(loaded.scene == village.scene);
        REQUIRE(loaded.game.world().state_hash() == village.game.world().state_hash());
    }
    CHECK(village.scene.stage != Stage::Sneaking);
}

}  // namespace

}  // namespace arena::testing
