#include "game.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <graft/outline.hpp>

#include "level.hpp"
#include "nodes.hpp"

namespace arena {
namespace {

constexpr graft::GroupId squad{1};

std::string_view tree_file(Breed breed) {
    constexpr std::array<std::string_view, 7> files{
        "sentry.tree.json",          "guard-machine.tree.json",    "boss.tree.json",
        "village/squad.tree.json",   "village/champion.tree.json", "village/slinger.tree.json",
        "village/villager.tree.json"};
    return files[static_cast<std::size_t>(breed)];
}

}  // namespace

Game::Game(graft::WorldOptions options) : world_(enemy_nodes(), following_edits(options)) {
    world_.set_entity_ids(&Actor::entity);
    for (std::size_t index = 0; index < trees_.size(); ++index) {
        const auto breed = static_cast<Breed>(index);
        const graft::LoadResult tree = world_.load(tree_file(breed), {.required_keys = keys_used_in(breed)});
        if (!tree) {
            std::string lines = tree.diagnostics().to_string();
            lines.pop_back();  // The last newline.
            throw std::runtime_error("a tree does not load:\n" + lines);
        }
        trees_[index] = *tree;
    }
    scent_ = measure_scent(options.files, tree_file(Breed::Hound)).value_or(Scent{});
    begin(opening_scene());
}

void Game::begin(Scene scene) {
    for (const graft::AgentId agent : world_.agents()) {
        world_.remove(agent);
    }
    world_.reset_group(squad);
    scene_ = std::move(scene);
    for (std::size_t index = 0; index < scene_.enemies.size(); ++index) {
        spawn(index);
    }
    world_.pause(scene_.boss().agent);  // Until the player comes.
}

std::vector<graft::RequiredKey> Game::keys_used_in(Breed breed) const {
    switch (breed) {
        case Breed::Sentry:
            return {suspicious_, lead_};
        case Breed::Boss:
            return {health_};
        case Breed::Champion:
            return {health_, foe_};
        case Breed::Slinger:
            return {foe_};
        default:
            return {};
    }
}

graft::WorldOptions Game::following_edits(graft::WorldOptions options) {
    options.on_reload = [this, files = options.files,
                         pass_on = std::move(options.on_reload)](const graft::ReloadReport& report) {
        if (report.outcome() == graft::ReloadOutcome::Applied) {
            scent_ = measure_scent(files, tree_file(Breed::Hound)).value_or(scent_);
        }
        if (pass_on) {
            pass_on(report);
        }
    };
    return options;
}

void Game::spawn(std::size_t index) {
    Enemy& enemy = scene_.enemies[index];
    enemy.agent =
        world_.spawn(trees_[static_cast<std::size_t>(enemy.breed)], Actor{&scene_, index},
                     {.seed = index, .group = enemy.breed == Breed::Squad ? squad : graft::GroupId::None});
}

bool Game::step(const Controls& controls) {
    if (!tick_world()) {
        return false;
    }
    scene_.advance();
    wear_off_stuns();
    const Deeds deeds = move_player(scene_, scene_.stage == Stage::Lost ? Controls{} : controls);
    if (deeds.swing > 0) {
        swing_blade(deeds.swing);
    }
    if (deeds.noise > 0) {
        make_noise(deeds.noise);
    }
    follow_story();
    return true;
}

bool Game::tick_world() {
    const graft::Time before = world_.time();
    const auto start = std::chrono::steady_clock::now();
    world_.tick(frame_seconds);  // Applies any saved edit first.
    tick_cost_ = std::chrono::steady_clock::now() - start;
    // Not is_held(), which is also true after a debugger has let one tick through.
    return world_.time() != before;
}

/// The game only says what a guard has heard. What it does about that is up to its tree.
void Game::make_noise(double radius) {
    const Vec3 source = scene_.player.position;
    if (scene_.stage == Stage::Sneaking || scene_.has_crowd()) {
        scene_.add(Effect{Effect::Kind::Noise, source, radius});
    }
    for (const Enemy& enemy : scene_.enemies) {
        if (distance(enemy.position, source) > radius || !level_map().are_connected(enemy.position, source)) {
            continue;
        }
        if (enemy.breed == Breed::Sentry) {
            const graft::Blackboard keys = world_.blackboard(enemy.agent);
            keys.set(suspicious_, true);
            keys.set(lead_, source);
        } else if (enemy.breed == Breed::Squad && !world_.is_paused(enemy.agent)) {
            world_.send(enemy.agent, "Noise", {{"at", source}});
        }
    }
}

void Game::swing_blade(double reach) {
    const Player& player = scene_.player;
    scene_.add(Effect{Effect::Kind::Swing, player.position, reach, player.facing});
    for (Enemy& enemy : scene_.enemies) {
        if (distance(enemy.position, player.position) > reach + enemy.radius || enemy.height > 0 ||
            !level_map().is_clear(player.position, enemy.position)) {
            continue;
        }
        if (!enemy.is_boss()) {
            stun(enemy, world_);
        } else if (scene_.stage == Stage::Fighting && !world_.is_paused(enemy.agent)) {
            hit_boss(enemy);
        }
    }
}

/// Whether that staggers it, changes its phase or kills it is the tree's decision.
void Game::hit_boss(const Enemy& boss) {
    constexpr int damage = 2;
    if (boss.breed == Breed::Champion) {
        world_.send(boss.agent, "Hit", {{"amount", damage}, {"from", player_entity}});
    } else {
        world_.blackboard(boss.agent).set(health_, boss_health() - damage);
        world_.send(boss.agent, "Hit");
    }
    scene_.add(
        Effect{Effect::Kind::Hit, boss.position, 1.8, direction(scene_.player.position, boss.position)});
}

void Game::wear_off_stuns() {
    for (Enemy& enemy : scene_.enemies) {
        if (enemy.stun == 1) {
            world_.resume(enemy.agent);
        }
        enemy.stun = std::max(0, enemy.stun - 1);
    }
}

void Game::follow_story() {
    if (scene_.is_over()) {
        return;
    }
    const Player& player = scene_.player;
    const auto guards = std::span{scene_.enemies}.subspan(1, scene_.cast_size - 1);
    if (!player.is_away) {
        ++scene_.frames_played;
        scene_.frames_hunted += std::ranges::count(guards, Mood::Hostile, &Enemy::mood) > 0 ? 1 : 0;
    }
    scene_.boss_full_health = std::max(scene_.boss_full_health, boss_health());

    if (player.health == 0) {
        scene_.stage = Stage::Lost;
    } else if (scene_.stage == Stage::Sneaking && player.position.x >= hall_entrance.x) {
        begin_fight();
    } else if (scene_.stage == Stage::Fighting && boss_health() == 0) {
        scene_.stage = Stage::Won;
        world_.forget_entity(Actor{&scene_, 0}.entity());
    }
}

void Game::begin_fight() {
    scene_.stage = Stage::Fighting;
    scene_.keys.clear();
    scene_.player.health = Player::full_health;
    scene_.enemies.front().stun = frames_per_second;  // The boss wakes as that wears off.
    for (const Enemy& enemy : scene_.enemies) {
        if (enemy.breed == Breed::Champion || enemy.breed == Breed::Slinger) {
            world_.blackboard(enemy.agent)
                .set(foe_, enemy.is_boss() ? player_entity : Actor{&scene_, 0}.entity());
        }
    }
}

void Game::skip_to_boss() {
    scene_.player.position = hall_entrance;
    begin_fight();
}

/// It lives on the blackboard alone, so that a designer can set it in the file or in the debugger.
int Game::boss_health() const {
    return std::max(0, world_.blackboard(scene_.boss().agent).get(health_).value_or(0));
}

double Game::sight_of(const Enemy& enemy) const {
    const graft::Outline tree = world_.outline_of(enemy.agent);
    return std::ranges::count(tree.nodes(), "Detect", &graft::OutlineNode::type) > 0 ? enemy.sight : 0;
}

void Game::set_crowd(std::size_t size) {
    while (scene_.has_crowd()) {
        world_.remove(scene_.enemies.back().agent);  // First, since halting it still uses the enemy.
        scene_.enemies.pop_back();
    }
    for (std::size_t number = 1; number <= size; ++number) {
        scene_.enemies.push_back(crowd_member(number));
        spawn(scene_.enemies.size() - 1);
    }
}

SavedGame Game::save() const {
    return {scene_, world_.save(&Actor::entity)};
}

graft::LoadSaveResult Game::load(const SavedGame& saved) {
    graft::LoadSaveResult loaded = world_.load_save(saved.world.bytes(), [this](graft::EntityId id) {
        return Actor{&scene_, static_cast<std::size_t>(id) - 1};
    });
    if (loaded) {
        scene_ = saved.scene;
        // An action that an edit has since removed is dropped without its halt.
        for (const graft::InterruptedAction& action : loaded.interrupted()) {
            if (const auto fighter = world_.entity(action.agent())) {
                (*fighter)->relax();
            }
        }
    }
    return loaded;
}

}  // namespace arena
