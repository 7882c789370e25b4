// The one map, which is a courtyard with three keys and the boss's hall behind a gate, and its two casts.
#pragma once

#include <cstddef>

#include "map.hpp"
#include "scene.hpp"

namespace arena {

/// The fight begins when the player is this far east.
constexpr Vec3 hall_entrance{30, 10};
/// From here, the floor is free for `lane_length` to the east.
constexpr Vec3 lane_start{1.5, 12.5};
constexpr int lane_length = 26;

[[nodiscard]] const Map& level_map();
/// Its enemies have no agents yet.
[[nodiscard]] Scene opening_scene();
/// The same place with a squad, a villager and his things, and another boss, whom an ally helps to fight.
[[nodiscard]] Scene village_scene();
/// A guard with a small round of its own somewhere in the level. A number always gives the same guard.
[[nodiscard]] Enemy crowd_member(std::size_t number);

}  // namespace arena
