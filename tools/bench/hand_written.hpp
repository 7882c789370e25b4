// The limit: each tree written by hand, over the same leaves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "leaves.hpp"

namespace bench {

class HandGuard {
public:
    void spawn(std::size_t agents) { running_.resize(agents); }
    void tick(std::span<Creature> creatures, std::int64_t frame);

private:
    /// The tag of each agent's running Work; 0 for none.
    std::vector<std::uint8_t> running_;
};

class HandDeep {
public:
    void spawn(std::size_t agents) { running_.resize(agents); }
    void tick(std::span<Creature> creatures, std::int64_t frame);

private:
    std::vector<std::uint8_t> running_;
};

/// Sleepers wait in a timer wheel with one spoke for each frame.
class HandIdle {
public:
    void spawn(std::size_t agents);
    void tick(std::span<Creature> creatures, std::int64_t frame);

private:
    static constexpr std::size_t spokes = 256;

    std::vector<std::uint64_t> awake_;
    /// Of those awake, the ones whose wait has just ended.
    std::vector<std::uint64_t> woken_;
    /// Lists of agents, each index plus one.
    std::array<std::uint32_t, spokes> first_{};
    std::vector<std::uint32_t> next_;
};

}  // namespace bench
