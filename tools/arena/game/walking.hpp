#pragma once

#include <graft/context.hpp>
#include <graft/status.hpp>

#include "scene.hpp"

namespace arena {

/// How far one gets in this tick. It is finite, whatever speed a tree asks for.
[[nodiscard]] double stride(const graft::Context& context, double speed);

/// One stride along the way to `target`. Succeeds within `gap` of it, and fails if there is no way.
graft::Status walk(Actor self, Vec3 target, double step, double gap = 0);

/// walk(), until the enemy touches the player.
graft::Status walk_to_player(Actor self, double step);

[[nodiscard]] bool touches_player(Actor self);

}  // namespace arena
