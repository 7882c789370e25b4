#include "leaves.hpp"

#include <initializer_list>

namespace bench {

namespace {

using graft::Status;

std::uint32_t draw(Creature& creature) {
    creature.rng = (creature.rng * 1664525U) + 1013904223U;
    return creature.rng >> 16U;
}

void mix(Creature& creature, std::uint32_t tag) {
    creature.acc = (creature.acc * 31U) + tag;
}

Status count_down(Creature& creature, std::uint32_t tag) {
    mix(creature, tag);
    return --creature.timer == 0 ? Status::Success : Status::Running;
}

}  // namespace

const Leaves leaves{
    .flag = [](Creature& creature, std::uint32_t bit) { return ((creature.flags >> bit) & 1U) != 0; },
    .has_ammo = [](Creature& creature) { return creature.ammo > 0; },
    .never = [](Creature& /*creature*/) { return false; },
    .chance = [](Creature& creature, std::uint32_t one_in) { return draw(creature) % one_in == 0; },
    .step = mix,
    .fire = [](Creature& creature) { --creature.ammo; },
    .refill = [](Creature& creature) { creature.ammo = 6; },
    .work =
        [](Creature& creature, std::uint32_t tag, std::uint32_t length, bool starting) {
            if (starting) {
                creature.timer = length + (draw(creature) % length);
            }
            return count_down(creature, tag);
        },
    .halt_work = [](Creature& creature, std::uint32_t tag) { creature.halts += tag; },
    .roam =
        [](Creature& creature) {
            if (creature.timer == 0) {
                creature.timer = 4 + (draw(creature) % 5);
            }
            return count_down(creature, 1);
        },
};

Creature make_creature(std::size_t index) {
    return {.rng = static_cast<std::uint32_t>(index + 1) * 2654435761U};
}

void sense(Creature& creature) {
    if (draw(creature) % 64 == 0) {
        const std::uint32_t bits = draw(creature);
        creature.flags = bits & (bits >> 5U) & 31U;
    }
}

std::uint64_t checksum(std::span<const Creature> creatures) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const Creature& each : creatures) {
        for (const std::uint32_t field :
             {each.rng, each.acc, each.halts, each.flags, each.timer, each.ammo}) {
            hash = (hash ^ field) * 0x100000001b3;
        }
    }
    return hash;
}

}  // namespace bench
