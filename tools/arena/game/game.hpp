#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <vector>

#include <graft/world.hpp>

#include "player.hpp"
#include "scene.hpp"
#include "scent.hpp"

namespace arena {

/// The two halves of the game's state. They fit together because a load keeps every AgentId good.
struct SavedGame {
    Scene scene;
    graft::SaveResult world;
};

/// The rules, and every call that the game makes into Graft. The same controls and trees give the same game.
class Game {
public:
    /// Reads the trees through `options.files`. Throws their diagnostics if one does not load.
    explicit Game(graft::WorldOptions options);

    /// Replaces everyone with the cast of that scene.
    void begin(Scene scene);
    /// Plays one frame. While a debugger holds the world's tick, nothing moves and this returns false.
    bool step(const Controls& controls);

    [[nodiscard]] SavedGame save() const;
    /// The trees stay as they are now, even if they were edited since the save.
    graft::LoadSaveResult load(const SavedGame& saved);

    /// Puts the player in the hall, and wakes the boss.
    void skip_to_boss();
    /// Replaces the crowd with one of that size. While there is one, the player cannot be hurt.
    void set_crowd(std::size_t size);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] graft::World<Actor>& world() { return world_; }
    [[nodiscard]] const graft::World<Actor>& world() const { return world_; }
    [[nodiscard]] int boss_health() const;
    /// How far it sees: 0 if an edit has taken its Detect away.
    [[nodiscard]] double sight_of(const Enemy& enemy) const;
    [[nodiscard]] const Scent& hounds_scent() const { return scent_; }
    /// How long the last World::tick() took, the game's callbacks included.
    [[nodiscard]] std::chrono::nanoseconds tick_cost() const { return tick_cost_; }

private:
    /// Adds what the game does after a reload to the caller's `on_reload`.
    [[nodiscard]] graft::WorldOptions following_edits(graft::WorldOptions options);
    [[nodiscard]] std::vector<graft::RequiredKey> keys_used_in(Breed breed) const;
    void spawn(std::size_t index);
    void hit_boss(const Enemy& boss);
    [[nodiscard]] bool tick_world();
    void make_noise(double radius);
    void swing_blade(double reach);
    void wear_off_stuns();
    void follow_story();
    void begin_fight();

    const graft::Key<int> health_{"health"};
    const graft::Key<bool> suspicious_{"suspicious"};
    const graft::Key<Vec3> lead_{"lead"};
    const graft::Key<graft::EntityId> foe_{"foe"};

    Scene scene_;
    Scent scent_;
    std::chrono::nanoseconds tick_cost_{};
    std::array<graft::TreeId, 7> trees_;  ///< By breed.
    graft::World<Actor> world_;           ///< Last: when destroyed, it halts actions that use the scene.
};

}  // namespace arena
