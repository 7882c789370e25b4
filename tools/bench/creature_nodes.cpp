#include "creature_nodes.hpp"

namespace bench {

graft::Registry<Creature*> creature_registry() {
    using graft::param;
    using Number = std::uint32_t;

    graft::Registry<Creature*> registry;
    registry.condition(
        "Flag", [](Creature* self, Number bit) { return leaves.flag(*self, bit); },
        param<Number>("bit", {.max = 31}));
    registry.condition("HasAmmo", [](Creature* self) { return leaves.has_ammo(*self); });
    registry.condition("Never", [](Creature* self) { return leaves.never(*self); });
    registry.condition(
        "Chance", [](Creature* self, Number one_in) { return leaves.chance(*self, one_in); },
        param<Number>("one_in", {.min = 1}));
    registry.action(
        "Step", [](Creature* self, Number tag) { leaves.step(*self, tag); }, param<Number>("tag"));
    registry.action("Fire", [](Creature* self) { leaves.fire(*self); });
    registry.action("Refill", [](Creature* self) { leaves.refill(*self); });
    registry.action("Roam", [](Creature* self) { return leaves.roam(*self); });
    registry
        .action(
            "Work",
            [](Creature* self, graft::Context& context, Number tag, Number length) {
                return leaves.work(*self, tag, length, context.is_starting());
            },
            param<Number>("tag"), param<Number>("length", {.min = 1}))
        .on_halt([](Creature* self, Number tag, Number /*length*/) { leaves.halt_work(*self, tag); });
    return registry;
}

}  // namespace bench
