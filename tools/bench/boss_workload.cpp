// trees/boss.tree.json against a player who moves about, jumps, and lands a blow now and then.
#include <string>
#include <vector>

#include "boss_moves.hpp"
#include "fight.hpp"
#include "hand_boss.hpp"

namespace bench {

namespace {

graft::Registry<Creature*> boss_registry() {
    using graft::Context;
    using graft::param;

    graft::Registry<Creature*> registry;
    registry.service(
        "TrackPlayer", [](Creature* self, double& range) { range = boss::track_player(*self); },
        graft::output<double>("range"));
    registry.condition("PlayerAirborne", [](Creature* self) { return boss::is_player_airborne(*self); });
    registry.action(
        "Approach",
        [](Creature* self, Context& context, double speed) {
            return boss::approach(*self, context.is_starting(), speed);
        },
        param<double>("speed", {.default_value = 3, .min = 1}));
    registry.action(
        "Strike",
        [](Creature* self, Context& context, const std::string& /*move*/, int damage, double windup) {
            return boss::strike(*self, context.is_starting(), damage, windup);
        },
        param<std::string>("move"), param<int>("damage", {.default_value = 10}),
        param<double>("windup", {.default_value = 0.4}));
    registry.action(
        "Shoot",
        [](Creature* self, Context& context, int shots) {
            return boss::shoot(*self, context.is_starting(), shots);
        },
        param<int>("shots", {.default_value = 1}));
    registry.action(
        "Leap",
        [](Creature* self, Context& context, int damage) {
            return boss::leap(*self, context.is_starting(), damage);
        },
        param<int>("damage", {.default_value = 20}));
    registry.action(
        "Animate",
        [](Creature* self, Context& context, const std::string& /*clip*/, double seconds) {
            return boss::animate(*self, context.is_starting(), seconds);
        },
        param<std::string>("clip"), param<double>("seconds", {.default_value = 1}));
    return registry;
}

/// The bosses begin with different health, so that all phases are always present. A blow brings a dead one
/// back.
class Bosses : public Fight {
public:
    explicit Bosses(std::size_t agents) : Fight(agents), healths_(agents) {
        for (std::size_t index = 0; index < agents; ++index) {
            healths_[index] = 100 - (blow * static_cast<int>(index % 12));
        }
    }

    void hand_over() override {
        for (const std::size_t index : struck()) {
            if (healths_[index] <= 0) {
                healths_[index] = 100;
                respawn(index);
            } else {
                take_blow(index, healths_[index] -= blow);
            }
        }
    }

protected:
    [[nodiscard]] int health_of(std::size_t index) const { return healths_[index]; }
    virtual void take_blow(std::size_t index, int health) = 0;
    virtual void respawn(std::size_t index) = 0;

private:
    static constexpr int blow = 9;

    std::vector<int> healths_;
};

class GraftBosses final : public Bosses {
public:
    explicit GraftBosses(std::size_t agents)
        : Bosses(agents),
          world_(boss_registry()),
          tree_(loaded(world_.load(GRAFT_SOURCE_DIR "/trees/boss.tree.json"))) {
        ids_.reserve(agents);
    }

    void spawn() override {
        for (Creature& boss : creatures()) {
            ids_.push_back(world_.spawn(tree_, &boss, {.seed = boss.rng}));
            world_.blackboard(ids_.back()).set(health_, health_of(ids_.size() - 1));
        }
    }
    void tick() override { world_.tick(frame_seconds); }
    [[nodiscard]] graft::WorldBase* world() override { return &world_; }

    [[nodiscard]] std::vector<std::byte> save() override {
        return world_
            .save([this](Creature* boss) {
                return graft::EntityId{static_cast<std::uint64_t>(boss - creatures().data())};
            })
            .bytes();
    }
    void load(std::span<const std::byte> save) override {
        const graft::LoadSaveResult result = world_.load_save(
            save, [this](graft::EntityId id) { return &creatures()[static_cast<std::size_t>(id)]; });
        if (!result) {
            throw std::runtime_error{result.message()};
        }
    }

private:
    void take_blow(std::size_t index, int health) override {
        static constexpr graft::Event hit{"Hit"};
        world_.blackboard(ids_[index]).set(health_, health);
        world_.send(ids_[index], hit);
    }
    void respawn(std::size_t index) override { world_.reset(ids_[index]); }

    std::vector<graft::AgentId> ids_;
    graft::World<Creature*> world_;
    graft::TreeId tree_;
    graft::Key<int> health_{"health"};
};

class HandBosses final : public Bosses {
public:
    using Bosses::Bosses;

    void spawn() override {
        bosses_.reserve(creatures().size());
        for (const Creature& boss : creatures()) {
            bosses_.emplace_back(boss.rng, health_of(bosses_.size()));
        }
    }
    void tick() override {
        ++frame_;
        for (std::size_t index = 0; index < bosses_.size(); ++index) {
            bosses_[index].tick(creatures()[index], frame_);
        }
    }

private:
    void take_blow(std::size_t index, int health) override { bosses_[index].take_blow(health); }
    void respawn(std::size_t index) override { bosses_[index].respawn(); }

    std::vector<HandBoss> bosses_;
    int frame_ = 0;
};

}  // namespace

const Workload boss_workload{"boss", 10'000, make_fight<GraftBosses>, make_fight<HandBosses>,
                             0x626de2549451c1d1};

}  // namespace bench
