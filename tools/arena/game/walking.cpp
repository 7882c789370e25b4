#include "walking.hpp"

#include <algorithm>
#include <optional>

#include "level.hpp"

namespace arena {
namespace {

bool is_within(Actor self, Vec3 target, double gap) {
    return distance(self->position, target) <= gap && level_map().is_clear(self->position, target);
}

double touching_distance(Actor self) {
    constexpr double arm = 0.1;
    return self->radius + Player::radius + arm;
}

}  // namespace

double stride(const graft::Context& context, double speed) {
    constexpr double longest = 2;
    return std::min(longest, speed * context.dt());
}

graft::Status walk(Actor self, Vec3 target, double step, double gap) {
    if (is_within(self, target, gap)) {
        return graft::Status::Success;
    }
    const std::optional<Vec3> waypoint = level_map().waypoint(self->position, target);
    if (!waypoint) {
        return graft::Status::Failure;
    }
    self->facing = direction(self->position, *waypoint);
    step_towards(self->position, *waypoint, step);
    return graft::Status::Running;
}

graft::Status walk_to_player(Actor self, double step) {
    return walk(self, self.player().position, step, touching_distance(self));
}

bool touches_player(Actor self) {
    return is_within(self, self.player().position, touching_distance(self));
}

}  // namespace arena
