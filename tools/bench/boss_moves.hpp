// The leaves of the boss, for Graft and for the hand-written code alike.
#pragma once

#include "leaves.hpp"

namespace bench::boss {

/// Runs for about `frames` ticks, and leaves a mark of `tag` on each.
inline graft::Status perform(Creature& self, bool starting, int tag, double frames) {
    return leaves.work(self, static_cast<std::uint32_t>(tag), 1 + static_cast<std::uint32_t>(frames * 2 / 3),
                       starting);
}

inline double track_player(const Creature& self) {
    return self.flags % 10;
}
inline bool is_player_airborne(Creature& self) {
    return leaves.flag(self, 4);
}
inline graft::Status approach(Creature& self, bool starting, double speed) {
    return perform(self, starting, 1, 240 / speed);
}
inline graft::Status strike(Creature& self, bool starting, int damage, double windup) {
    return perform(self, starting, damage, 60 * windup);
}
inline graft::Status shoot(Creature& self, bool starting, int shots) {
    return perform(self, starting, 2, 10 * shots);
}
inline graft::Status leap(Creature& self, bool starting, int damage) {
    return perform(self, starting, damage, 45);
}
inline graft::Status animate(Creature& self, bool starting, double seconds) {
    return perform(self, starting, 3, 60 * seconds);
}

}  // namespace bench::boss
