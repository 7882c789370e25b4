// The nodes of the sentries and the hounds. One that remembers nothing is a plain function.
#include <cstddef>

#include "level.hpp"
#include "nodes.hpp"
#include "walking.hpp"

namespace arena {
namespace {

using graft::Context;
using graft::Status;

void detect(Actor self, double range, bool& seen, Vec3& position) {
    self->sight = range;
    seen = self.distance_to_player() <= range && level_map().is_clear(self->position, self.player().position);
    if (seen) {
        position = self.player().position;
    }
}

Status chase(Actor self, Context& context, double speed) {
    self->mood = Mood::Hostile;
    return walk_to_player(self, stride(context, speed));
}

Status move_to(Actor self, Context& context, Vec3 target, double speed) {
    self->mood = Mood::Suspicious;
    return walk(self, target, stride(context, speed));
}

Status return_to_route(Actor self, Context& context, double speed) {
    self->mood = Mood::Calm;
    return walk(self, self->post, stride(context, speed));
}

/// Graft keeps a `State` for each agent that runs the action, and carries it through reloads and saves.
struct Patrol {
    struct State {
        std::size_t corners = 0;
        void serialize(graft::Archive& archive) { archive.field("corners", corners); }
    };
    graft::Param<double> speed;

    Status tick(Actor self, Context& context, State& lap) const {
        self->mood = Mood::Calm;
        const double step = stride(context, speed.get(context));
        if (self->position != self->post) {
            return walk(self, self->post, step);
        }
        const Vec3 corner = self->route[self->next_corner];
        self->facing = direction(self->position, corner);
        if (step_towards(self->position, corner, step)) {
            self->next_corner = (self->next_corner + 1) % self->route.size();
            ++lap.corners;
        }
        self->post = self->position;
        return lap.corners == self->route.size() ? Status::Success : Status::Running;
    }
};

struct LookAround {
    struct State {
        double elapsed = 0;
        void serialize(graft::Archive& archive) { archive.field("elapsed", elapsed); }
    };
    graft::Param<double> seconds;

    Status tick(Actor self, Context& context, State& search) const {
        constexpr double turn_rate = 6;
        self->mood = Mood::Suspicious;
        self->facing = direction({}, self->facing + (sideways(self->facing) * (turn_rate * context.dt())));
        search.elapsed += context.dt();
        return search.elapsed >= seconds.get(context) ? Status::Success : Status::Running;
    }
};

}  // namespace

void add_guard_nodes(graft::Registry<Actor>& registry) {
    using graft::output;
    using graft::param;

    registry
        .service(
            "Detect", detect, param("range", non_negative(3.0, "How far the guard sees.")),
            output<bool>("seen", {.description = "Whether the intruder is in sight."}),
            output<Vec3>("position", {.description = "Where the intruder is. Written only while in sight."}))
        .describe("Looks for the intruder.");
    registry
        .service(
            "TrackPlayer", [](Actor self, double& range) { range = self.distance_to_player(); },
            output<double>("range", {.description = "The distance."}))
        .describe("Measures the distance to the player.");

    registry.condition("TouchesPlayer", touches_player)
        .describe("Whether the player is as near as a Chase gets.");

    registry.action("Chase", chase, param("speed", speed_of(5)))
        .describe("Runs at the intruder. Succeeds on reaching them.");
    registry
        .action("MoveTo", move_to, param<Vec3>("target", {.description = "Where to go."}),
                param("speed", speed_of(4)))
        .describe("Walks to a point.");
    registry.action("ReturnToRoute", return_to_route, param("speed", speed_of(4)))
        .describe("Walks back to where the guard left its route. Succeeds at once if it is there.");
    registry.action<Patrol>("Patrol")
        .describe("Walks one lap of the guard's route.")
        .param("speed", &Patrol::speed, speed_of(2));
    registry.action<LookAround>("LookAround")
        .describe("Stands and searches.")
        .param("seconds", &LookAround::seconds, non_negative(1.0, "For how long."));
}

}  // namespace arena
