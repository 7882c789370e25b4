#include <array>
#include <string>
#include <vector>

#include "creature_nodes.hpp"
#include "crowd.hpp"
#include "hand_written.hpp"

namespace bench {

namespace {

enum class Kind : std::uint8_t { Guard, Deep, Idle };

class Creatures : public Crowd {
public:
    Creatures(Kind kind, std::size_t agents) : senses_(kind != Kind::Idle) {
        creatures_.reserve(agents);
        for (std::size_t index = 0; index < agents; ++index) {
            creatures_.push_back(make_creature(index));
            // Staggered, so that idle agents do not all sleep and wake together.
            creatures_.back().timer = kind == Kind::Idle ? static_cast<std::uint32_t>(1 + (index % 180)) : 0;
        }
    }

    void sense() override {
        if (senses_) {
            for (Creature& creature : creatures_) {
                bench::sense(creature);
            }
        }
    }

    [[nodiscard]] std::uint64_t checksum() const override { return bench::checksum(creatures_); }

protected:
    [[nodiscard]] std::span<Creature> creatures() { return creatures_; }

private:
    bool senses_;
    std::vector<Creature> creatures_;
};

class GraftCreatures : public Creatures {
public:
    GraftCreatures(Kind kind, std::size_t agents) : Creatures(kind, agents), world_(creature_registry()) {
        const std::array<std::string, 3> names{"guard", "deep", "idle"};
        tree_ = loaded(world_.load(GRAFT_SOURCE_DIR "/tools/bench/trees/" +
                                   names.at(static_cast<std::size_t>(kind)) + ".tree.json"));
    }

    void spawn() override {
        for (Creature& creature : creatures()) {
            world_.spawn(tree_, &creature);
        }
    }
    void tick() override { world_.tick(frame_seconds); }
    [[nodiscard]] graft::WorldBase* world() override { return &world_; }

private:
    graft::World<Creature*> world_;
    graft::TreeId tree_;
};

template <class Code>
class HandCreatures : public Creatures {
public:
    using Creatures::Creatures;

    void spawn() override { code_.spawn(creatures().size()); }
    void tick() override { code_.tick(creatures(), frame_++); }

private:
    Code code_;
    std::int64_t frame_ = 0;
};

template <class Made, Kind Which>
std::unique_ptr<Crowd> make(std::size_t agents) {
    return std::make_unique<Made>(Which, agents);
}

template <Kind Which, class Code>
constexpr Workload workload(std::string_view name, std::size_t agents, std::uint64_t expected) {
    return {name, agents, make<GraftCreatures, Which>, make<HandCreatures<Code>, Which>, expected};
}

}  // namespace

const Workload guard_workload = workload<Kind::Guard, HandGuard>("guard", 10'000, 0x842d143eb2f89256);
const Workload deep_workload = workload<Kind::Deep, HandDeep>("deep", 10'000, 0x77e48875f40f5b9d);
const Workload idle_workload = workload<Kind::Idle, HandIdle>("idle", 100'000, 0x5119dccbd66febfb);

}  // namespace bench
