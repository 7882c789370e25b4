// The game's side of the workloads. The leaves are compiled apart and called through
// pointers, so that neither Graft nor the hand-written code can inline them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <graft/status.hpp>

namespace bench {

struct Creature {
    std::uint32_t rng = 0;
    std::uint32_t acc = 0;
    std::uint32_t halts = 0;
    std::uint32_t flags = 0;
    std::uint32_t timer = 0;
    std::uint32_t ammo = 6;
};

struct Leaves {
    bool (*flag)(Creature&, std::uint32_t bit);
    bool (*has_ammo)(Creature&);
    bool (*never)(Creature&);
    bool (*chance)(Creature&, std::uint32_t one_in);
    void (*step)(Creature&, std::uint32_t tag);
    void (*fire)(Creature&);
    void (*refill)(Creature&);
    graft::Status (*work)(Creature&, std::uint32_t tag, std::uint32_t length, bool starting);
    void (*halt_work)(Creature&, std::uint32_t tag);
    graft::Status (*roam)(Creature&);
};

extern const Leaves leaves;

[[nodiscard]] Creature make_creature(std::size_t index);
/// Now and then changes the flags that conditions read.
void sense(Creature& creature);
[[nodiscard]] std::uint64_t checksum(std::span<const Creature> creatures);

}  // namespace bench
