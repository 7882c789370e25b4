// trees/boss.tree.json against a player who moves about, jumps, and lands a hit now and then.
#include <string>
#include <vector>

#include <graft/graft.hpp>

#include "crowd.hpp"
#include "leaves.hpp"

namespace bench {

namespace {

using graft::Status;

/// Runs for `frames` ticks, and leaves a mark of `tag` on each.
Status perform(Creature& self, const graft::Context& context, int tag, double frames) {
    return leaves.work(self, static_cast<std::uint32_t>(tag), 1 + static_cast<std::uint32_t>(frames * 2 / 3),
                       context.is_starting());
}

graft::Registry<Creature*> boss_registry() {
    using graft::Context;
    using graft::param;

    graft::Registry<Creature*> registry;
    registry.service(
        "TrackPlayer", [](Creature* self, double& range) { range = self->flags % 10; },
        graft::output<double>("range"));
    registry.condition("PlayerAirborne", [](Creature* self) { return leaves.flag(*self, 4); });
    registry.action(
        "Approach",
        [](Creature* self, Context& context, double speed) {
            return perform(*self, context, 1, 240 / speed);
        },
        param<double>("speed", {.default_value = 3, .min = 1}));
    registry.action(
        "Strike",
        [](Creature* self, Context& context, const std::string& /*move*/, int damage, double windup) {
            return perform(*self, context, damage, 60 * windup);
        },
        param<std::string>("move"), param<int>("damage", {.default_value = 10}),
        param<double>("windup", {.default_value = 0.4}));
    registry.action(
        "Shoot",
        [](Creature* self, Context& context, int shots) { return perform(*self, context, 2, 10 * shots); },
        param<int>("shots", {.default_value = 1}));
    registry.action(
        "Leap",
        [](Creature* self, Context& context, int damage) { return perform(*self, context, damage, 45); },
        param<int>("damage", {.default_value = 20}));
    registry.action(
        "Animate",
        [](Creature* self, Context& context, const std::string& /*clip*/, double seconds) {
            return perform(*self, context, 3, 60 * seconds);
        },
        param<std::string>("clip"), param<double>("seconds", {.default_value = 1}));
    return registry;
}

class Bosses : public Crowd {
public:
    explicit Bosses(std::size_t agents)
        : world_(boss_registry()), tree_(loaded(world_.load(GRAFT_SOURCE_DIR "/trees/boss.tree.json"))) {
        ids_.reserve(agents);
        for (std::size_t index = 0; index < agents; ++index) {
            bosses_.push_back(make_creature(index));
        }
    }

    void spawn() override {
        for (Creature& boss : bosses_) {
            ids_.push_back(world_.spawn(tree_, &boss, {.seed = boss.rng}));
        }
    }

    void sense() override {
        for (std::size_t index = 0; index < bosses_.size(); ++index) {
            bench::sense(bosses_[index]);
            if (leaves.chance(bosses_[index], 60)) {
                const graft::Blackboard keys = world_.blackboard(ids_[index]);
                keys.set(health_, keys.get(health_).value_or(0) - 9);
                world_.send(ids_[index], "Hit");
            }
        }
    }

    void tick() override { world_.tick(frame_seconds); }
    [[nodiscard]] std::uint64_t checksum() const override { return bench::checksum(bosses_); }
    [[nodiscard]] graft::WorldBase* world() override { return &world_; }

private:
    std::vector<Creature> bosses_;
    std::vector<graft::AgentId> ids_;
    graft::World<Creature*> world_;
    graft::TreeId tree_;
    graft::Key<int> health_{"health"};
};

std::unique_ptr<Crowd> make_bosses(std::size_t agents) {
    return std::make_unique<Bosses>(agents);
}

}  // namespace

// With no twin to agree with, its checksum is Graft's own: it shows only that results have not changed.
const Workload boss_workload{"boss", 10'000, make_bosses, nullptr, 0x283dfe77ae2178eb};

}  // namespace bench
