// The nodes of boss.tree.json. Each attack shows where it will hit before it does.
#include <algorithm>
#include <cstdint>
#include <string>

#include "level.hpp"
#include "nodes.hpp"
#include "posed.hpp"
#include "walking.hpp"

namespace arena {
namespace {

void face_player(Actor self) {
    self->mood = Mood::Hostile;
    self->facing = direction(self->position, self.player().position);
}

graft::Status approach(Actor self, graft::Context& context, double speed) {
    self->mood = Mood::Hostile;
    const bool is_blocked = walk_to_player(self, stride(context, speed)) == graft::Status::Failure;
    return is_blocked ? graft::Status::Failure : graft::Status::Running;
}

/// An "uppercut" hits a player in the air, all around. Any other move sweeps the ground in front.
struct Strike : Posed {
    graft::Param<std::string> move;
    graft::Param<std::int64_t> damage;
    graft::Param<double> windup;

    void start(Actor self) const { face_player(self); }

    graft::Status tick(Actor self, graft::Context& context, State& state) const {
        const bool is_uppercut = move.get(context) == "uppercut";
        const double reach = self->radius + (is_uppercut ? 2.6 : 1.55);
        state.elapsed += context.dt();
        if (state.elapsed < windup.get(context)) {
            self->pose = {is_uppercut ? "uppercut" : "slash", state.elapsed / windup.get(context),
                          self->position, reach};
            return graft::Status::Running;
        }
        const Player& player = self.player();
        const bool is_in_front = dot(self->facing, player.position - self->position) >= 0;
        const bool is_exposed = is_uppercut ? player.is_airborne() : !player.is_airborne() && is_in_front;
        if (is_exposed && self.distance_to_player() <= reach) {
            self.scene->hurt_player(damage.get(context), self->position);
        }
        if (self.index < self.scene->cast_size) {  // A crowd's flashes would hide everything else.
            self.scene->add(Effect{is_uppercut ? Effect::Kind::Slam : Effect::Kind::Slash, self->position,
                                   reach, self->facing});
        }
        return finish(self);
    }
};

struct Shoot : Posed {
    static constexpr double aiming_time = 0.55;
    static constexpr double time_between_shots = 0.2;

    struct State {
        double until_next = aiming_time;
        int fired = 0;
        void serialize(graft::Archive& archive) {
            archive.field("until_next", until_next);
            archive.field("fired", fired);
        }
    };
    graft::Param<std::int64_t> shots;

    graft::Status tick(Actor self, graft::Context& context, State& volley) const {
        face_player(self);
        volley.until_next -= context.dt();
        if (volley.until_next <= 0) {
            // Chance comes from the agent's generator, which a save holds too.
            const Vec3 miss = sideways(self->facing) * ((context.random() - 0.5) * 0.3);
            self.scene->add(Shot{self->position, direction({}, self->facing + miss)});
            volley.until_next = time_between_shots;
            ++volley.fired;
        }
        self->pose = {"aim", 1 - (volley.until_next / aiming_time), self->position,
                      level_map().free_distance(self->position, self->facing, self.distance_to_player())};
        return volley.fired < shots.get(context) ? graft::Status::Running : finish(self);
    }
};

struct Leap : Posed {
    static constexpr double crouch_time = 0.3;
    static constexpr double flight_time = 0.65;
    static constexpr double slam_radius = 2.6;

    struct State {
        Vec3 from;
        Vec3 to;
        double elapsed = 0;
        void serialize(graft::Archive& archive) {
            archive.field("from", from);
            archive.field("to", to);
            archive.field("elapsed", elapsed);
        }
    };
    graft::Param<std::int64_t> damage;

    void start(Actor self, State& leap) const {
        face_player(self);
        leap.from = self->position;
        leap.to = self.player().position;
    }

    graft::Status tick(Actor self, graft::Context& context, State& leap) const {
        if (!level_map().are_connected(leap.from, leap.to)) {
            return graft::Status::Failure;
        }
        leap.elapsed += context.dt();
        const double flown = std::clamp((leap.elapsed - crouch_time) / flight_time, 0.0, 1.0);
        self->position = leap.from + ((leap.to - leap.from) * flown);
        self->height = 10 * flown * (1 - flown);
        self->pose = {"leap", leap.elapsed / (crouch_time + flight_time), leap.to, slam_radius};
        if (flown < 1) {
            return graft::Status::Running;
        }
        if (!self.player().is_airborne() && self.distance_to_player() <= slam_radius) {
            self.scene->hurt_player(damage.get(context), self->position);
        }
        self.scene->add(Effect{Effect::Kind::Slam, self->position, slam_radius});
        return finish(self);
    }
};

struct Animate : Posed {
    graft::Param<std::string> clip;
    graft::Param<double> seconds;

    graft::Status tick(Actor self, graft::Context& context, State& state) const {
        state.elapsed += context.dt();
        if (state.elapsed < seconds.get(context)) {
            self->pose = {clip.get(context), state.elapsed / seconds.get(context), self->position};
            return graft::Status::Running;
        }
        return finish(self);
    }
};

}  // namespace

void add_boss_nodes(graft::Registry<Actor>& registry) {
    registry.condition("PlayerAirborne", [](Actor self) { return self.player().is_airborne(); })
        .describe("Whether the player is off the ground.");
    registry.action("Approach", approach, graft::param("speed", speed_of(3)))
        .describe("Walks at the player until halted. Fails if there is no way through.");
    registry.action<Strike>("Strike")
        .describe("Winds up, then lands one melee blow.")
        .param("move", &Strike::move, {.description = "The animation and its hitbox."})
        .param("damage", &Strike::damage, damage_of(10))
        .param("windup", &Strike::windup, non_negative(0.4, "Seconds of warning."));
    registry.action<Shoot>("Shoot")
        .describe("Fires a volley at the player.")
        .param("shots", &Shoot::shots,
               {.default_value = 1, .min = 1, .description = "Projectiles in the volley."});
    registry.action<Leap>("Leap")
        .describe("Jumps to where the player stands, and slams the ground.")
        .param("damage", &Leap::damage, damage_of(20));
    registry.action<Animate>("Animate")
        .describe("Plays a clip to its end.")
        .param("clip", &Animate::clip, {.description = "The clip's name."})
        .param("seconds", &Animate::seconds, non_negative(1.0, "How long it lasts."));
}

}  // namespace arena
