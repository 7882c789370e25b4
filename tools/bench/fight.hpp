// The game's side of the boss and squad workloads: creatures that take blows.
#pragma once

#include <vector>

#include <graft/graft.hpp>

#include "crowd.hpp"
#include "leaves.hpp"

namespace bench {

class Fight : public Crowd {
public:
    explicit Fight(std::size_t agents) {
        struck_.reserve(agents);
        for (std::size_t index = 0; index < agents; ++index) {
            creatures_.push_back(make_creature(index));
        }
    }

    /// Each creature is struck about every two seconds.
    void sense() override {
        struck_.clear();
        for (std::size_t index = 0; index < creatures_.size(); ++index) {
            bench::sense(creatures_[index]);
            if (leaves.chance(creatures_[index], 120)) {
                struck_.push_back(index);
            }
        }
    }

    [[nodiscard]] std::uint64_t checksum() const override { return bench::checksum(creatures_); }

protected:
    [[nodiscard]] std::span<Creature> creatures() { return creatures_; }
    [[nodiscard]] std::span<const std::size_t> struck() const { return struck_; }

private:
    std::vector<Creature> creatures_;
    std::vector<std::size_t> struck_;
};

template <class Made>
std::unique_ptr<Crowd> make_fight(std::size_t agents) {
    return std::make_unique<Made>(agents);
}

}  // namespace bench
