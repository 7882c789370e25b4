// trees/boss.tree.json, written by hand.
#pragma once

#include <array>

#include "leaves.hpp"

namespace bench {

/// Times are counted in frames.
class HandBoss {
public:
    HandBoss(std::uint64_t seed, int health) : generator_(seed), health_(health) {}

    void take_blow(int health) {
        health_ = health;
        is_hit_ = true;
    }
    void respawn() { *this = HandBoss{generator_, 100}; }
    void tick(Creature& self, int now);

private:
    enum class Life : std::uint8_t { Fighting, Staggering, Dead };
    enum class Attack : std::uint8_t { Melee, Shots, Leap, None };
    enum class Move : std::uint8_t {
        None,
        Approach,
        Swing,
        NextSwing,
        Recover,
        Shoot,
        Leap,
        Uppercut,
        Clip,
        ClipOver
    };

    void choose_life(int now);
    void fight(Creature& self, int now);
    void play_clip(Creature& self, double seconds);
    /// Returns whether it is doing the uppercut.
    bool punish_jump(Creature& self, int now);
    void attack(Creature& self, int now);
    [[nodiscard]] Attack pick(unsigned tried);
    [[nodiscard]] graft::Status melee(Creature& self, int now);
    [[nodiscard]] graft::Status close_in(Creature& self, int now);
    [[nodiscard]] graft::Status leap(Creature& self, int now);
    /// Ends the move, and begins the pause that follows it, if any.
    void stop(int now);
    [[nodiscard]] bool begin(Move move);

    std::uint64_t generator_;
    double range_ = 10;
    int health_;
    int next_look_ = 0;
    int armored_until_ = 0;
    int move_ends_ = 0;
    int uppercut_ready_ = 0;
    std::array<int, 3> leap_ready_{};
    std::array<Attack, 3> last_attack_{Attack::None, Attack::None, Attack::None};
    std::uint8_t phase_ = 0;
    std::uint8_t swings_ = 0;
    std::uint8_t tried_ = 0;
    Life life_ = Life::Fighting;
    Move move_ = Move::None;
    bool is_roaring_ = false;
    bool is_hit_ = false;
};

}  // namespace bench
