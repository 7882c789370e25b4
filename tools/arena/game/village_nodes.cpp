// The nodes that the trees of trees/village add. They sense and act; all deciding is in the files.

#include <algorithm>
#include <optional>
#include <string>

#include "level.hpp"
#include "nodes.hpp"
#include "posed.hpp"
#include "walking.hpp"

namespace arena {

namespace {

void locate(Actor self, graft::EntityId target, Vec3& position, double& range) {
    if (const std::optional<Vec3> found = self.scene->position_of(target)) {
        position = *found;
        range = distance(self->position, *found);
    }
}

graft::Status circle(Actor self, graft::Context& context, Vec3 centre, double radius, double speed) {
    self->mood = Mood::Hostile;
    const Vec3 outwards = direction(centre, self->position);
    const Vec3 ahead = centre + (direction({}, outwards + (sideways(outwards) * 0.4)) * radius);
    if (level_map().is_clear(self->position, ahead)) {
        step_towards(self->position, ahead, stride(context, speed));
    }
    self->facing = direction(self->position, centre);
    return graft::Status::Running;
}

struct Smash : Posed {
    static constexpr double radius = 1.7;

    struct State {
        Vec3 place;
        double elapsed = 0;

        void serialize(graft::Archive& archive) {
            archive.field("place", place);
            archive.field("elapsed", elapsed);
        }
    };

    graft::Param<Vec3> at;
    graft::Param<std::int64_t> damage;
    graft::Param<double> windup;

    void start(Actor self, graft::Context& context, State& smash) const {
        smash.place = at.get(context);
        self->facing = direction(self->position, smash.place);
    }

    graft::Status tick(Actor self, graft::Context& context, State& smash) const {
        smash.elapsed += context.dt();
        if (smash.elapsed < windup.get(context)) {
            self->pose = {"smash", smash.elapsed / windup.get(context), smash.place, radius};
            return graft::Status::Running;
        }
        if (!self.player().is_airborne() && distance(self.player().position, smash.place) <= radius) {
            self.scene->hurt_player(damage.get(context), self->position);
        }
        for (Enemy& other : self.scene->enemies) {
            if (!other.is_boss() && distance(other.position, smash.place) <= radius) {
                stun(other, context.world());
            }
        }
        self.scene->add(Effect{Effect::Kind::Slam, smash.place, radius});
        return finish(self);
    }
};

bool throw_stone(Actor self, graft::Context& context, graft::EntityId target, std::int64_t damage) {
    const std::optional<Vec3> place =
        target != player_entity ? self.scene->position_of(target) : std::nullopt;
    if (place) {
        self->facing = direction(self->position, *place);
        self.scene->add(Effect{Effect::Kind::Hit, *place, 1.2, self->facing});
        context.send(target, "Hit", {{"amount", damage}, {"from", self.entity()}});
    }
    return place.has_value();
}

bool find_object(Actor self, const std::string& offer, Vec3& place, graft::TreePath& use) {
    const auto object = std::ranges::find(self.scene->objects, offer, &Object::offer);
    if (object == self.scene->objects.end()) {
        return false;
    }
    place = object->position + Vec3{0.8, 0};
    use = object->use;
    return true;
}

}  // namespace

void add_village_nodes(graft::Registry<Actor>& registry) {
    using graft::output;
    using graft::param;
    registry
        .service("Locate", locate,
                 param<graft::EntityId>("target", {.description = "The player or an enemy."}),
                 output<Vec3>("position", {.description = "Where they are."}),
                 output<double>("range", {.description = "The distance."}))
        .describe("Finds out where someone is. Writes nothing for none.");
    registry
        .action("Circle", circle, param<Vec3>("centre", {.description = "What to walk round."}),
                param("radius", non_negative(2.5, "How far from it to keep.")), param("speed", speed_of(3)))
        .describe("Walks round a point until halted.");
    registry.action<Smash>("Smash")
        .describe("Winds up, then hits whoever is still at the place.")
        .param("at", &Smash::at, {.description = "Where to hit, read at the start."})
        .param("damage", &Smash::damage, damage_of(25))
        .param("windup", &Smash::windup, non_negative(1.0, "Seconds of warning."));
    registry
        .action("Throw", throw_stone, param<graft::EntityId>("target", {.description = "An enemy."}),
                param("damage", damage_of(1)))
        .describe("Throws a stone, which sends the event Hit. Fails if there is no such enemy.");
    registry
        .action("FindObject", find_object, param<std::string>("offer", {.description = "What is wanted."}),
                output<Vec3>("place", {.description = "Where to stand."}),
                output<graft::TreePath>("use", {.description = "How the object is used."}))
        .describe("Finds an object that offers something. Fails if there is none.");
}

}  // namespace arena
