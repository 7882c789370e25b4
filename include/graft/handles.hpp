#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include <graft/fwd.hpp>

namespace graft {

/// Names one agent of one world, and of a world that loads its save. In any other it may name a stranger. It
/// is null by default, and stale once that agent is removed.
class AgentId {
public:
    constexpr AgentId() noexcept = default;

    /// For storing a handle in a game's own saves and messages. Null is 0.
    [[nodiscard]] constexpr std::uint64_t bits() const noexcept { return bits_; }
    [[nodiscard]] static constexpr AgentId from_bits(std::uint64_t bits) noexcept {
        AgentId agent;
        agent.bits_ = bits;
        return agent;
    }

    /// Whether it is not null. World::contains() tells whether the agent still exists.
    constexpr explicit operator bool() const noexcept { return bits_ != 0; }
    friend constexpr auto operator<=>(AgentId, AgentId) = default;

private:
    std::uint64_t bits_ = 0;
};

/// Names one loaded tree of one world, through every reload, until it is unloaded. Other worlds refuse it.
/// It is null by default.
class TreeId {
public:
    constexpr TreeId() noexcept = default;

    constexpr explicit operator bool() const noexcept { return number_ != 0; }
    friend constexpr auto operator<=>(TreeId, TreeId) = default;

private:
    friend struct detail::Access;
    friend struct std::hash<TreeId>;
    constexpr TreeId(std::uint32_t number, std::uint32_t serial) noexcept
        : number_(number), serial_(serial) {}

    std::uint32_t number_ = 0;
    std::uint32_t serial_ = 0;
};

/// Any number by which the game knows a group of agents, as in `GroupId{3}`. An agent in `None` is a group by
/// itself.
enum class GroupId : std::uint64_t { None = 0 };

/// A node's place in one Outline of its tree.
using NodeIndex = std::uint32_t;
inline constexpr NodeIndex no_node = ~NodeIndex{0};

}  // namespace graft

template <>
struct std::hash<graft::AgentId> {
    std::size_t operator()(graft::AgentId agent) const noexcept {
        return std::hash<std::uint64_t>{}(agent.bits());
    }
};

template <>
struct std::hash<graft::TreeId> {
    std::size_t operator()(graft::TreeId tree) const noexcept { return tree.number_; }
};
