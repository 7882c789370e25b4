#include "view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <string>
#include <string_view>

#include "game/level.hpp"

namespace arena {
namespace {

using nlohmann::json;

constexpr std::array stage_names{"sneaking", "fighting", "won", "lost"};
/// Some breeds look alike.
constexpr std::array breed_names{"sentry", "hound", "boss", "sentry", "boss", "friend", "friend"};
constexpr std::array mood_names{"calm", "suspicious", "hostile"};
constexpr std::array effect_names{"noise", "swing", "hit", "hurt", "slash", "slam", "spark", "key"};

const char* name_in(std::span<const char* const> names, auto enumerator) {
    return names[static_cast<std::size_t>(enumerator)];
}

double rounded(double number) {
    return std::round(number * 1000) / 1000;
}

json point_view(Vec3 point) {
    return {{"x", rounded(point.x)}, {"y", rounded(point.y)}};
}

double angle_of(Vec3 heading) {
    return rounded(std::atan2(heading.y, heading.x));
}

/// How far one sees in each of many directions. Walls cut these rays as they cut Detect's.
json sight_view(Vec3 eye, double sight) {
    constexpr int rays = 180;
    json reaches = json::array();
    for (int ray = 0; ray < rays && sight > 0; ++ray) {
        const double angle = 2 * std::numbers::pi * ray / rays;
        reaches.push_back(rounded(level_map().free_distance(eye, {std::cos(angle), std::sin(angle)}, sight)));
    }
    return reaches;
}

json enemy_view(const Enemy& enemy, const Game& game) {
    const graft::WorldBase& world = game.world();
    json actions = json::array();
    for (const graft::NodeInfo& action : world.running_actions(enemy.agent)) {
        actions.push_back(action.type());
    }
    return {{"name", enemy.name},
            {"breed", name_in(breed_names, enemy.breed)},
            {"mood", name_in(mood_names, enemy.mood)},
            {"at", point_view(enemy.position)},
            {"facing", angle_of(enemy.facing)},
            {"height", rounded(enemy.height)},
            {"radius", enemy.radius},
            {"sight", sight_view(enemy.position, game.sight_of(enemy))},
            {"paused", world.is_paused(enemy.agent)},
            {"states", world.states(enemy.agent)},
            {"actions", actions},
            {"pose",
             {{"name", enemy.pose.name},
              {"progress", rounded(enemy.pose.progress)},
              {"at", point_view(enemy.pose.centre)},
              {"radius", rounded(enemy.pose.radius)}}}};
}

/// Seven hexadecimal digits a member: x and y in 64ths, three digits each, then its mood, or 3 if stunned.
std::string crowd_view(std::span<const Enemy> crowd) {
    constexpr std::string_view hexadecimal = "0123456789abcdef";
    std::string text;
    for (const Enemy& member : crowd) {
        const auto x = static_cast<std::size_t>(member.position.x * 64);
        const auto y = static_cast<std::size_t>(member.position.y * 64);
        const std::size_t look = member.stun > 0 ? mood_names.size() : static_cast<std::size_t>(member.mood);
        for (const std::size_t digit : {x >> 8, x >> 4, x, y >> 8, y >> 4, y, look}) {
            text += hexadecimal[digit % 16];
        }
    }
    return text;
}

json player_view(const Player& player) {
    return {{"at", point_view(player.position)},
            {"facing", angle_of(player.facing)},
            {"height", rounded(player.height)},
            {"health", player.health},
            {"sneaking", player.is_sneaking},
            {"away", player.is_away},
            {"reeling", player.grace > 0},
            {"stealing", rounded(player.stealing / double{Player::frames_to_steal})}};
}

json effect_view(const Effect& effect) {
    return {{"kind", name_in(effect_names, effect.kind)},
            {"at", point_view(effect.position)},
            {"facing", angle_of(effect.heading)},
            {"radius", effect.radius},
            {"progress", rounded(effect.age / double{Effect::lifetime})}};
}

json list_view(const auto& items, const auto& view) {
    json list = json::array();
    for (const auto& item : items) {
        list.push_back(view(item));
    }
    return list;
}

}  // namespace

json level_view() {
    const Scene scene = opening_scene();
    const auto route_view = [](const Enemy& guard) { return list_view(guard.route, point_view); };
    return {{"rows", level_map().rows()},
            {"keys", scene.keys.size()},
            {"routes", list_view(std::span{scene.enemies}.subspan(1), route_view)}};
}

json game_view(const Game& game) {
    const Scene& scene = game.scene();
    const std::span enemies{scene.enemies};
    const auto cast_view = [&](const Enemy& enemy) { return enemy_view(enemy, game); };
    const auto object_view = [](const Object& object) {
        return json{{"name", object.name}, {"at", point_view(object.position)}};
    };
    const auto shot_view = [](const Shot& shot) {
        return json{{"at", point_view(shot.position)}, {"facing", angle_of(shot.heading)}};
    };
    return {{"time", rounded(game.world().now())},
            {"played", scene.frames_played / frames_per_second},
            {"hunted", (scene.frames_hunted + frames_per_second - 1) / frames_per_second},
            {"stage", name_in(stage_names, scene.stage)},
            {"gateOpen", scene.gate_is_open()},
            {"player", player_view(scene.player)},
            {"enemies", list_view(enemies.first(scene.cast_size), cast_view)},
            {"crowd", crowd_view(enemies.subspan(scene.cast_size))},
            {"keys", list_view(scene.keys, point_view)},
            {"objects", list_view(scene.objects, object_view)},
            {"shots", list_view(scene.shots, shot_view)},
            {"effects", list_view(scene.effects, effect_view)},
            {"bossHealth", game.boss_health()},
            {"bossFullHealth", scene.boss_full_health},
            {"houndsNotice", game.hounds_scent().notices_within},
            {"houndsFollow", game.hounds_scent().follows_within},
            {"agents", game.world().agent_count()},
            {"tickNanoseconds", game.tick_cost().count()}};
}

json reload_view(const graft::ReloadReport& report) {
    // Every frame repeats them, and the terminal has them all.
    constexpr std::size_t most_lines = 20;
    const graft::Diagnostics& diagnostics = report.diagnostics();
    json lines = json::array();
    for (std::size_t index = 0; index < std::min(diagnostics.size(), most_lines); ++index) {
        lines.push_back(diagnostics[index].to_string());
    }
    if (diagnostics.size() > most_lines) {
        lines.push_back("and " + std::to_string(diagnostics.size() - most_lines) + " more");
    }
    const bool is_undone = report.outcome() == graft::ReloadOutcome::Unchanged;
    return {{"applied", static_cast<bool>(report)},
            {"summary", is_undone ? "the refused edit was undone" : report.summary()},
            {"diagnostics", lines}};
}

}  // namespace arena
