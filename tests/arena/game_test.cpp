

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <graft/observer.hpp>

#include "arena/game/nodes.hpp"
#include "arena/game/quick_save.hpp"
#include "match.hpp"
#include "scripted_player.hpp"

namespace arena::testing {
namespace {

TEST_CASE("the arena's nodes are those of trees/graft.nodes.json, but for the vehicles'") {
    using nlohmann::json;
    const auto by_name = [](const std::string& text) {
        const json file = json::parse(text);
        json nodes;
        for (const json& node : file.at("nodes")) {
            nodes[node.at("name").get<std::string>()] = node;
        }
        return nodes;
    };
    json listed = by_name(example_file("graft.nodes.json"));
    for (const char* name :
         {"ObstacleAhead", "RedLight", "Cruise", "DriveTo", "Brake", "Refuel", "Load", "Unload"}) {
        listed.erase(name);
    }
    CHECK(json::diff(listed, by_name(enemy_nodes().to_nodes_json())).dump() == "[]");
}

TEST_CASE("a player who heeds the warnings steals the keys and wins, the same way each time") {
    Match match;
    std::vector<std::string> phases;
    match.play_until(play_well, [&] {
        const std::vector<std::string> states = match.game.world().states(match.scene.boss().agent);
        if (states.size() == 2 && states[1] != "roar" && std::ranges::count(phases, states[1]) == 0) {
            phases.push_back(states[1]);
        }
        return match.scene.is_over();
    });
    CHECK(match.scene.stage == Stage::Won);
    CHECK(phases == std::vector<std::string>{"phase_1", "phase_2", "phase_3"});
    CHECK(match.complaints.empty());

    Match again;
    for (const Controls& controls : match.history) {
        again.game.step(controls);
    }
    CHECK(again.scene == match.scene);
    CHECK(again.game.world().state_hash() == match.game.world().state_hash());
}

TEST_CASE("a player loses who only trades blows with the boss, or stands in a guard's way") {
    Match match;
    SUBCASE("boss") {
        match.game.skip_to_boss();
        match.play_until(brawl, [&] { return match.scene.is_over(); });
        CHECK(match.game.boss_health() < match.scene.boss_full_health);
    }
    SUBCASE("guard") {
        match.put_player_at(match.enemy("Yard hound").route[1]);
        match.play_until(stand_still, [&] { return match.scene.is_over(); });
    }
    CHECK(match.scene.stage == Stage::Lost);
}

TEST_CASE("nothing hurts a player who is in another window") {
    Match match;
    match.game.skip_to_boss();
    match.play([](const Scene&) { return Controls{.away = true}; }, 8);
    CHECK(match.scene.player.health == Player::full_health);
    match.play(stand_still, 8);
    CHECK(match.scene.player.health < Player::full_health);
}

TEST_CASE("while an observer holds the world, the player and the shots stand still too") {
    struct Holder : graft::Observer {
        using Observer::hold;
    };
    Match match;
    Holder holder;
    match.game.world().add_observer(holder);
    match.game.skip_to_boss();
    match.play_until(duel, [&] { return !match.scene.shots.empty(); });

    const Scene before = match.scene;
    holder.hold(true);
    CHECK_FALSE(match.game.step({.heading = {1, 0}, .strike = true}));
    CHECK(match.scene == before);
    holder.hold(false);
    CHECK(match.game.step({}));
    CHECK(match.scene.shots != before.shots);
}

TEST_CASE("the gate holds until the keys are found") {
    Match match;
    match.put_player_at({27, 10});
    match.play([](const Scene&) { return Controls{.heading = {1, 0}, .jump = true}; }, 1);
    CHECK(match.scene.player.position.x == doctest::Approx(28 - Player::radius));
}

TEST_CASE("a wall hides the player from a sentry, who still hears them run") {
    Match match;
    const Vec3 behind_wall{3.5, 11.5};
    const auto mood = [&] { return match.enemy("West sentry").mood; };
    const auto pace = [](bool sneak) {
        return [=](const Scene&) { return Controls{.heading = {0, -1}, .sneak = sneak}; };
    };
    REQUIRE(match.edit("guard.tree.json", R"("range": 3)", R"("range": 5)"));
    match.put_player_at(behind_wall);
    match.play_until(pace(true),
                     [&] { return distance(match.enemy("West sentry").position, behind_wall) < 4.1; });
    match.play(pace(true), 0.3);
    CHECK(mood() == Mood::Calm);
    match.play(pace(false), 0.1);
    CHECK(mood() == Mood::Suspicious);
    match.play_until(stand_still, [&] { return mood() == Mood::Hostile; });
}

TEST_CASE("a stunned guard stands still, then goes on") {
    Match match;
    const Vec3 post = match.enemy("West sentry").position;
    match.put_player_at(post + Vec3{0, 1.2});
    match.game.step({.strike = true});
    const Vec3 struck_at = match.enemy("West sentry").position;
    match.play(stand_still, 1.5);
    CHECK(match.enemy("West sentry").position == struck_at);
    match.play(stand_still, 1.5);
    CHECK(match.scene.player.health < Player::full_health);
}

TEST_CASE("a guard hurts only by a Strike, and stays in its attack while it touches the player") {
    const auto unmoved = [](const Scene&) { return Controls{.away = true}; };
    for (const std::string name : {"West sentry", "Yard hound", "Gate sentry"}) {
        CAPTURE(name);
        Match match;
        if (name == "Gate sentry") {
            match.game.begin(village_scene());
        }
        const auto doing = [&] {
            const auto actions = match.game.world().running_actions(match.enemy(name).agent);
            return actions.empty() ? std::string{} : std::string{actions.front().type()};
        };
        match.put_player_at(match.enemy(name).position + Vec3{0, 0.5});
        match.play_until(stand_still, [&] { return doing() == "Strike"; });
        CHECK(match.scene.player.health == Player::full_health);

        std::set<std::vector<std::string>> states;
        std::string before = doing();
        for (int frame = 0; frame < 3 * frames_per_second && match.enemy(name).breed != Breed::Squad;
             ++frame) {
            match.step(unmoved);
            states.insert(match.game.world().states(match.enemy(name).agent));
            REQUIRE_FALSE((before + doing()).empty());  // The tick on which an attack ends starts no other.
            before = doing();
        }
        CHECK(states.size() <= 1);
        match.play_until(stand_still, [&] { return match.scene.player.health < Player::full_health; });
        CHECK(match.scene.player.health == Player::full_health - 20);
        CHECK(match.complaints.empty());
    }
}

TEST_CASE("a hound that has no way to the player waits") {
    Match match;
    SavedGame saved = match.game.save();
    saved.scene.enemies.back().position = {27.5, 15};
    saved.scene.player.position = {29.5, 15};
    REQUIRE(match.game.load(saved));
    match.play(stand_still, 0.5);
    for (int frame = 0; frame < frames_per_second; ++frame) {
        match.step(stand_still);
        REQUIRE(match.game.world().states(match.scene.enemies.back().agent) ==
                std::vector<std::string>{"wait"});
    }
}

TEST_CASE("a quick-save is kept when the game is over, or when Graft refuses to make the next") {
    Match match;
    QuickSave slot;
    match.game.skip_to_boss();
    REQUIRE(slot.save(match.game).is_done);

    Outcome second;
    SUBCASE("lost") {
        match.play_until(stand_still, [&] { return match.scene.stage == Stage::Lost; });
        second = slot.save(match.game);
    }
    SUBCASE("won") {
        match.game.world().blackboard(match.scene.boss().agent).set("health", 0);
        match.play_until(stand_still, [&] { return match.scene.stage == Stage::Won; });
        second = slot.save(match.game);
    }
    SUBCASE("refused") {
        struct InTick : graft::Observer {
            std::function<void()> act;
            void before_tick(graft::Time /*dt*/) override { act(); }
        } observer;
        observer.act = [&] { second = slot.save(match.game); };
        match.game.world().add_observer(observer);
        match.step(stand_still);
    }
    CHECK_FALSE(second.is_done);
    CHECK(second.text.ends_with("The earlier save is kept."));
    REQUIRE(slot.load(match.game).is_done);
    CHECK(match.scene.stage == Stage::Fighting);
    CHECK(match.scene.frames_played == 0);
}

TEST_CASE("a quick-save from the last frame before a fall leaves time to get away") {
    Match match;
    QuickSave slot;
    match.game.skip_to_boss();
    SavedGame last = match.game.save();
    match.play_until(
        [&](const Scene&) {
            last = match.game.save();
            return Controls{};
        },
        [&] { return match.scene.is_over(); });
    REQUIRE(match.game.load(last));
    REQUIRE(slot.save(match.game).is_done);
    REQUIRE(slot.load(match.game).is_done);
    match.play(stand_still, 0.9);
    CHECK(match.scene.stage == Stage::Fighting);
}

TEST_CASE("a quick-load gives the same future, from any moment of a game") {
    Match match;
    Match loaded;
    while (!match.scene.is_over()) {
        const graft::LoadSaveResult result = loaded.game.load(match.game.save());
        REQUIRE(result);
        CHECK(result.interrupted().empty());
        match.play(play_well, 2.3);
        for (const Controls& controls : std::exchange(match.history, {})) {
            loaded.game.step(controls);
        }
        REQUIRE(loaded.scene == match.scene);
        REQUIRE(loaded.game.world().state_hash() == match.game.world().state_hash());
        REQUIRE(match.scene.frames_played < 240 * frames_per_second);
    }
}

TEST_CASE("an edit changes the enemies in mid-action, and a broken one does not") {
    Match match;
    const auto second_of_patrol = [&] {
        const Vec3 before = match.enemy("South sentry").position;
        match.play(stand_still, 1);
        return distance(before, match.enemy("South sentry").position);
    };
    CHECK(second_of_patrol() == doctest::Approx(2));
    CHECK(match.edit("guard.tree.json", R"("speed": 2)", R"("speed": 3)").halted().empty());
    CHECK(second_of_patrol() == doctest::Approx(3));
    CHECK_FALSE(match.edit("guard.tree.json", R"("speed": 3)", R"("sped": 4)"));
    CHECK(second_of_patrol() == doctest::Approx(3));
}

TEST_CASE("a sentry's circle goes when an edit takes its Detect away") {
    Match match;
    match.play(stand_still, 0.1);
    CHECK(match.game.sight_of(match.enemy("West sentry")) == 3);
    REQUIRE(match.edit("guard.tree.json", R"("type": "Detect",)", R"("type": "Detect", "disabled": true,)"));
    CHECK(match.game.sight_of(match.enemy("West sentry")) == 0);
}

TEST_CASE("the hounds' circles follow their machine's conditions") {
    Match match;
    CHECK(match.game.hounds_scent() == Scent{3, 6});
    REQUIRE(match.edit("guard-machine.tree.json", "range <= 3", "2 * range <= 9"));
    CHECK(match.game.hounds_scent() == Scent{4.5, 6});
    REQUIRE(match.edit("guard-machine.tree.json", "2 * range <= 9", "false"));
    CHECK(match.game.hounds_scent() == Scent{});
}

TEST_CASE("the boss comes down when an edit takes its leap away, live or in a save") {
    Match match;
    match.game.skip_to_boss();
    match.play_until(
        [](const Scene& scene) {
            return Controls{.heading = scene.player.position - scene.boss().position, .away = true};
        },
        [&] { return match.scene.boss().height > 1; });
    const SavedGame in_mid_air = match.game.save();

    REQUIRE(match.edit("boss.tree.json", R"({ "type": "Leap" })", R"({ "type": "Shoot" })"));
    CHECK(match.scene.boss().height == 0);
    CHECK(match.game.load(in_mid_air).interrupted().size() == 1);
    CHECK(match.scene.boss().height == 0);
    CHECK(match.scene.boss().pose == Pose{});
}

TEST_CASE("an edit that retypes a key which the game uses is refused") {
    Match match;
    CHECK_FALSE(
        match.edit("boss.tree.json", R"("health": { "type": "int")", R"("health": { "type": "float")"));
    CHECK(match.game.boss_health() == 100);
}

TEST_CASE("a sentry can use the boss's attacks") {
    for (const auto& [attack, damage] :
         {std::pair{R"({ "type": "Shoot" })", 8}, {R"({ "type": "Leap" })", 20}}) {
        Match match;
        REQUIRE(match.edit("guard.tree.json", R"({ "type": "Chase", "params": { "speed": 5 } })", attack));
        match.put_player_at(match.enemy("West sentry").position + Vec3{0, 2});
        match.play_until(stand_still, [&] { return match.scene.player.health < Player::full_health; });
        CHECK(match.scene.player.health == Player::full_health - damage);
    }
}

TEST_CASE("everyone stays on the floor, however fast a tree makes them") {
    Match match;
    REQUIRE(match.edit("guard.tree.json", R"("speed": 5)", R"("speed": 1e308)"));
    REQUIRE(match.edit("guard.tree.json", R"("range": 3)", R"("range": 1e308)"));
    REQUIRE(match.edit("guard-machine.tree.json", R"("speed": 2)", R"("speed": 1e308)"));
    match.game.set_crowd(30);
    match.play_until(steal_keys, [&] {
        REQUIRE(std::ranges::all_of(match.scene.enemies, [](const Enemy& enemy) {
            return level_map().tile_at(enemy.position) == Map::floor;
        }));
        return match.scene.keys.size() == 1;
    });
}

TEST_CASE("a crowd joins the world, is saved with it, and leaves") {
    Match match;
    const std::size_t cast = match.game.world().agent_count();
    match.game.set_crowd(300);
    match.play(stand_still, 0.5);
    CHECK(match.game.world().agent_count() == cast + 300);
    CHECK(std::ranges::count(match.scene.enemies, Mood::Hostile, &Enemy::mood) > 0);
    CHECK(match.scene.player.health == Player::full_health);

    const SavedGame crowded = match.game.save();
    match.play(steal_keys, 0.5);
    const Scene future = match.scene;
    match.game.set_crowd(0);
    CHECK(match.game.world().agent_count() == cast);

    REQUIRE(match.game.load(crowded));
    match.play(steal_keys, 0.5);
    CHECK(match.scene == future);
    CHECK(match.complaints.empty());
}

}  // namespace
}  // namespace arena::testing
