#include "scene.hpp"

#include <algorithm>
#include <utility>

#include <graft/world.hpp>

#include "level.hpp"

namespace arena {
namespace {

constexpr std::size_t most_in_flight = 200;

/// Returns whether the shot flies on.
bool fly(Shot& shot, Scene& scene) {
    constexpr double speed = 10;
    constexpr double radius = 0.15;
    constexpr int damage = 8;

    shot.position = shot.position + (shot.heading * (speed * frame_seconds));
    const Player& player = scene.player;
    if (!player.is_airborne() && distance(shot.position, player.position) < Player::radius + radius) {
        scene.hurt_player(damage, player.position - shot.heading);
    } else if (level_map().tile_at(shot.position) == Map::floor) {
        return true;
    }
    scene.add(Effect{Effect::Kind::Spark, shot.position, 0.6});
    return false;
}

}  // namespace

void Enemy::relax() {
    if (height > 0 && !level_map().are_connected(position, pose.centre)) {
        position = pose.centre;
    }
    height = 0;
    pose = {};
}

void stun(Enemy& enemy, graft::WorldBase& world) {
    world.pause(enemy.agent);
    enemy.stun = 2 * frames_per_second;
}

std::optional<Vec3> Scene::position_of(graft::EntityId entity) const {
    if (entity == player_entity) {
        return player.position;
    }
    const std::uint64_t index = static_cast<std::uint64_t>(entity) - 1;
    return index < enemies.size() ? std::optional{enemies[index].position} : std::nullopt;
}

void Scene::add(const Effect& effect) {
    if (effects.size() < most_in_flight) {
        effects.push_back(effect);
    }
}

void Scene::add(const Shot& shot) {
    if (shots.size() < most_in_flight) {
        shots.push_back(shot);
    }
}

void Scene::hurt_player(std::int64_t damage, Vec3 source) {
    if (player.grace > 0 || player.is_away || has_crowd() || is_over()) {
        return;
    }
    player.health -= static_cast<int>(std::min<std::int64_t>(damage, player.health));
    player.grace = 40;
    player.knockback = direction(source, player.position) * 11;
    add(Effect{Effect::Kind::Hurt, player.position, 1.4});
}

void Scene::advance() {
    for (Effect& effect : effects) {
        ++effect.age;
    }
    std::erase_if(effects, [](const Effect& effect) { return effect.age >= Effect::lifetime; });

    std::vector<Shot> flying;
    for (Shot& shot : shots) {
        if (fly(shot, *this)) {
            flying.push_back(shot);
        }
    }
    shots = std::move(flying);
}

}  // namespace arena
