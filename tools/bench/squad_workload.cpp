// trees/squad.tree.json for soldiers in squads of four.
#include <vector>

#include "creature_nodes.hpp"
#include "fight.hpp"
#include "hand_soldier.hpp"

namespace bench {

namespace {

constexpr std::size_t squad_size = 4;
constexpr int wound = 15;

graft::Registry<Creature*> soldier_registry() {
    graft::Registry<Creature*> registry = creature_registry();
    registry.service(
        "Perceive", [](Creature* self, double& distance) { distance = perceive(*self); },
        graft::output<double>("distance"));
    return registry;
}

class GraftSoldiers final : public Fight {
public:
    explicit GraftSoldiers(std::size_t agents)
        : Fight(agents),
          world_(soldier_registry()),
          tree_(loaded(world_.load(GRAFT_SOURCE_DIR "/tools/bench/trees/squad.tree.json"))) {
        ids_.reserve(agents);
    }

    void spawn() override {
        for (Creature& soldier : creatures()) {
            ids_.push_back(
                world_.spawn(tree_, &soldier, {.group = graft::GroupId{1 + (ids_.size() / squad_size)}}));
        }
    }
    void hand_over() override {
        static constexpr graft::Event hit{"Hit"};
        for (const std::size_t index : struck()) {
            world_.send(ids_[index], hit, {{"amount", wound}});
        }
    }
    void tick() override { world_.tick(frame_seconds); }
    [[nodiscard]] graft::WorldBase* world() override { return &world_; }

private:
    std::vector<graft::AgentId> ids_;
    graft::World<Creature*> world_;
    graft::TreeId tree_;
};

class HandSoldiers final : public Fight {
public:
    using Fight::Fight;

    void spawn() override {
        soldiers_.resize(creatures().size());
        squads_.resize((creatures().size() + squad_size - 1) / squad_size);
    }
    void hand_over() override {
        for (const std::size_t index : struck()) {
            soldiers_[index].take_blow(wound);
        }
    }
    void tick() override {
        ++frame_;
        for (std::size_t index = 0; index < soldiers_.size(); ++index) {
            soldiers_[index].tick(creatures()[index], squads_[index / squad_size], frame_);
        }
    }

private:
    std::vector<HandSoldier> soldiers_;
    std::vector<Squad> squads_;
    int frame_ = 0;
};

}  // namespace

const Workload squad_workload{"squad", 10'000, make_fight<GraftSoldiers>, make_fight<HandSoldiers>,
                              0xa1ce0456302a85ae};

}  // namespace bench
