#include "hand_boss.hpp"

#include <algorithm>
#include <utility>

#include "boss_moves.hpp"
#include "crowd.hpp"

namespace bench {

namespace {

using graft::Status;

struct Phase {
    /// It ends at this health.
    int last_health;
    double melee_weight;
    double shots_weight;
    double speed;
    int slash_damage;
    int swings;
    int leap_damage;
};

constexpr std::array<Phase, 3> phases{
    {{60, 3, 1, 3, 10, 1, 20}, {30, 2, 2, 4.5, 15, 1, 20}, {-1000, 3, 2, 6, 20, 2, 30}}};

/// SplitMix64, which Graft's agents have too.
double draw_fraction(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

}  // namespace

void HandBoss::tick(Creature& self, int now) {
    if (now >= next_look_) {
        range_ = boss::track_player(self);
        next_look_ = now + frames_in(0.2);
    }
    choose_life(now);
    if (life_ == Life::Fighting) {
        fight(self, now);
    } else {
        play_clip(self, life_ == Life::Dead ? 3 : 0.6);
    }
}

void HandBoss::choose_life(int now) {
    if (std::exchange(is_hit_, false) && life_ == Life::Fighting && now >= armored_until_) {
        stop(now);
        life_ = Life::Staggering;
    }
    if (health_ <= 0 && life_ != Life::Dead) {
        stop(now);
        life_ = Life::Dead;
    } else if (life_ == Life::Staggering && move_ == Move::ClipOver) {
        stop(now);
        armored_until_ = now + frames_in(3);
        life_ = Life::Fighting;
    }
}

void HandBoss::fight(Creature& self, int now) {
    if (is_roaring_ && move_ == Move::ClipOver) {
        stop(now);
        is_roaring_ = false;
        phase_ = health_ <= phases[1].last_health ? 2 : 1;
    } else if (!is_roaring_ && health_ <= phases[phase_].last_health) {
        stop(now);
        is_roaring_ = true;
    }
    if (is_roaring_) {
        play_clip(self, 1.5);
    } else if (phase_ != 1 || !punish_jump(self, now)) {
        attack(self, now);
    }
}

void HandBoss::play_clip(Creature& self, double seconds) {
    if (move_ != Move::ClipOver && boss::animate(self, begin(Move::Clip), seconds) != Status::Running) {
        move_ = Move::ClipOver;
    }
}

bool HandBoss::punish_jump(Creature& self, int now) {
    if (move_ != Move::Uppercut) {
        if (now < uppercut_ready_ || range_ >= 4 || !boss::is_player_airborne(self)) {
            return false;
        }
        stop(now);
    }
    if (boss::strike(self, begin(Move::Uppercut), 15, 0.2) != Status::Running) {
        stop(now);
    }
    return true;
}

void HandBoss::attack(Creature& self, int now) {
    if (move_ == Move::None) {
        tried_ = 0;
    }
    for (Attack chosen = move_ == Move::None ? pick(0) : last_attack_[phase_]; chosen != Attack::None;
         chosen = pick(tried_)) {
        Status status = Status::Running;
        if (chosen == Attack::Melee) {
            status = melee(self, now);
        } else if (chosen == Attack::Leap) {
            status = leap(self, now);
        } else {
            status =
                boss::shoot(self, begin(Move::Shoot), phase_ < 2 ? 1 + (2 * phase_) : 8 - (health_ / 10));
        }
        if (status != Status::Running) {
            stop(now);
        }
        if (status != Status::Failure) {
            last_attack_[phase_] = chosen;
            return;
        }
        tried_ |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(chosen));
    }
}

HandBoss::Attack HandBoss::pick(unsigned tried) {
    const double weight_when_far = range_ > 5 ? 4 : 0;
    std::array weights{phases[phase_].melee_weight, phases[phase_].shots_weight,
                       phase_ == 2 ? 3 : weight_when_far};
    for (unsigned index = 0; index < weights.size(); ++index) {
        weights[index] = ((tried >> index) & 1U) != 0 ? 0 : weights[index];
    }
    const auto excluded = std::ranges::count(weights, 0.0);
    if (excluded == 3) {
        return Attack::None;
    }
    if (excluded < 2 && last_attack_[phase_] != Attack::None) {
        weights[static_cast<std::size_t>(last_attack_[phase_])] = 0;
    }
    const double roll = draw_fraction(generator_) * (weights[0] + weights[1] + weights[2]);
    if (roll < weights[0]) {
        return Attack::Melee;
    }
    return roll < weights[0] + weights[1] ? Attack::Shots : Attack::Leap;
}

Status HandBoss::melee(Creature& self, int now) {
    if (move_ == Move::None || move_ == Move::Approach) {
        if (const Status status = close_in(self, now); status != Status::Success) {
            return status;
        }
        swings_ = 0;
    }
    if (move_ == Move::Recover) {
        return now >= move_ends_ ? Status::Success : Status::Running;
    }
    if (boss::strike(self, begin(Move::Swing), phases[phase_].slash_damage, 0.4) != Status::Running) {
        move_ = ++swings_ < phases[phase_].swings ? Move::NextSwing : Move::Recover;
        move_ends_ = now + frames_in(0.5);
    }
    return Status::Running;
}

Status HandBoss::close_in(Creature& self, int now) {
    if (range_ <= 2) {
        return Status::Success;
    }
    const bool starting = begin(Move::Approach);
    if (starting) {
        move_ends_ = now + frames_in(3);
    }
    return now < move_ends_ ? boss::approach(self, starting, phases[phase_].speed) : Status::Failure;
}

Status HandBoss::leap(Creature& self, int now) {
    if (move_ == Move::None && now < leap_ready_[phase_]) {
        return Status::Failure;
    }
    return boss::leap(self, begin(Move::Leap), phases[phase_].leap_damage);
}

void HandBoss::stop(int now) {
    if (move_ == Move::Uppercut) {
        uppercut_ready_ = now + frames_in(4);
    } else if (move_ == Move::Leap) {
        leap_ready_[phase_] = now + frames_in(phase_ < 2 ? 6 - (2 * phase_) : 1 + (health_ / 10.0));
    }
    move_ = Move::None;
}

bool HandBoss::begin(Move move) {
    return std::exchange(move_, move) != move;
}

}  // namespace bench
