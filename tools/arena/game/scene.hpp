// The game's own state. It is plain data, so a copy of it is a save; what enemies think is in Graft's world.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/handles.hpp>

#include "vectors.hpp"

namespace arena {

constexpr int frames_per_second = 60;
constexpr double frame_seconds = 1.0 / frames_per_second;

struct Player {
    static constexpr double radius = 0.34;
    static constexpr int full_health = 100;
    static constexpr int frames_to_steal = 75;

    Vec3 position{};
    Vec3 facing{1, 0};
    Vec3 knockback{};  ///< A velocity that dies away.
    double height = 0;
    int health = full_health;
    int stealing = 0;  ///< Frames spent on a key, undisturbed.
    bool is_sneaking = false;
    bool is_away = false;  ///< In an editor or the debugger, and so not to be hurt.

    // Frames left.
    int jump = 0;
    int swing = 0;
    int grace = 0;  ///< After a hit, in which no other counts.
    int footstep = 0;

    [[nodiscard]] bool is_airborne() const { return height > 0; }
    friend bool operator==(const Player&, const Player&) = default;
};

/// Each runs a tree file of its own.
enum class Breed : std::uint8_t { Sentry, Hound, Boss, Squad, Champion, Slinger, Villager };
enum class Mood : std::uint8_t { Calm, Suspicious, Hostile };

/// The attack or clip that an enemy is in the middle of, for the page to draw.
struct Pose {
    std::string name{};  ///< Empty for none.
    double progress = 0;
    Vec3 centre{};  ///< Of the area that it is about to hit.
    double radius = 0;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// The corners of a closed path.
using Route = std::array<Vec3, 4>;

struct Enemy {
    std::string name{};
    Breed breed = Breed::Sentry;
    Route route{};
    std::size_t next_corner = 1;
    Vec3 post = route.front();  ///< Where it is on its route, or left it.
    Vec3 position = post;
    Vec3 facing{-1, 0};
    double height = 0;
    double radius = 0.4;
    double sight = 0;  ///< The range that its Detect last ran with.
    int stun = 0;      ///< Frames left.
    Mood mood = Mood::Calm;
    Pose pose{};
    graft::AgentId agent{};

    [[nodiscard]] bool is_boss() const { return breed == Breed::Boss || breed == Breed::Champion; }
    /// Drops its pose, and comes down on free floor if it was in the air.
    void relax();

    friend bool operator==(const Enemy&, const Enemy&) = default;
};

/// A paused agent keeps its place in its tree, and its timers stand still.
void stun(Enemy& enemy, graft::WorldBase& world);

/// Something that a villager can use. It brings the tree that says how.
struct Object {
    std::string name;
    std::string offer;
    Vec3 position;
    graft::TreePath use;

    friend bool operator==(const Object&, const Object&) = default;
};

/// An enemy's entity is its index plus 1, since 0 means none.
constexpr graft::EntityId player_entity{1'000'000};

struct Shot {
    Vec3 position;
    Vec3 heading;

    friend bool operator==(const Shot&, const Shot&) = default;
};

/// Something that just happened, for the page to draw.
struct Effect {
    enum class Kind : std::uint8_t { Noise, Swing, Hit, Hurt, Slash, Slam, Spark, Key };
    static constexpr int lifetime = 30;

    Kind kind;
    Vec3 position;
    double radius;
    Vec3 heading{1, 0};
    int age = 0;  ///< In frames.

    friend bool operator==(const Effect&, const Effect&) = default;
};

enum class Stage : std::uint8_t { Sneaking, Fighting, Won, Lost };

struct Scene {
    Stage stage = Stage::Sneaking;
    Player player{};
    std::vector<Enemy> enemies{};  ///< The boss, the rest of the cast, then any crowd.
    std::size_t cast_size = 0;     ///< How many come before the crowd.
    std::vector<Vec3> keys{};      ///< Those still to be found.
    std::vector<Object> objects{};
    std::vector<Shot> shots{};
    std::vector<Effect> effects{};
    int boss_full_health = 0;
    int frames_played = 0;
    int frames_hunted = 0;  ///< By a guard.

    [[nodiscard]] const Enemy& boss() const { return enemies.front(); }
    /// It is empty if nobody is that entity.
    [[nodiscard]] std::optional<Vec3> position_of(graft::EntityId entity) const;
    [[nodiscard]] bool has_crowd() const { return enemies.size() > cast_size; }
    [[nodiscard]] bool is_village() const { return !objects.empty(); }
    [[nodiscard]] bool is_over() const { return stage == Stage::Won || stage == Stage::Lost; }
    [[nodiscard]] bool gate_is_open() const {
        return keys.empty() && (stage == Stage::Sneaking || stage == Stage::Won);
    }

    // An edit can arm a whole crowd, so these two drop what is beyond a limit.
    void add(const Effect& effect);
    void add(const Shot& shot);

    /// Takes health and throws the player away from `source`, unless they cannot be hurt just now.
    void hurt_player(std::int64_t damage, Vec3 source);
    /// Moves the shots and ages the effects by one frame.
    void advance();

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// The entity that Graft hands to callbacks. Unlike a pointer, it stays good when `enemies` grows.
struct Actor {
    Scene* scene;
    std::size_t index;

    Enemy* operator->() const { return &scene->enemies[index]; }
    [[nodiscard]] graft::EntityId entity() const { return graft::EntityId{index + 1}; }
    [[nodiscard]] const Player& player() const { return scene->player; }
    [[nodiscard]] double distance_to_player() const { return distance((*this)->position, player().position); }
};

}  // namespace arena
