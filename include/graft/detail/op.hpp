// The little of the engine that a game's inlined hooks need to see.
#pragma once

#include <cstddef>
#include <cstdint>

#include <graft/status.hpp>
#include <graft/time.hpp>
#include <graft/values.hpp>

namespace graft::detail {

inline constexpr Time never = Time::max();

/// Where an agent's block holds its entity, after the engine's own header.
inline constexpr std::size_t entity_offset = 24;

/// The agent being ticked.
struct Frame {
    std::byte* block = nullptr;
    Time now{};
    Time dt{};
    /// The earliest time at which a node asked to be ticked again.
    Time deadline = never;
    /// Whether this tick called the game or changed any state. If not, the next would be the same,
    /// and the agent can sleep until `deadline`.
    bool restless = false;

    void wake_at(Time time) noexcept { deadline = time < deadline ? time : deadline; }
};

struct Op;
using TickFunction = Status (*)(const Op& op, Frame& frame, bool starting);
using HaltFunction = void (*)(const Op& op, Frame& frame, HaltReason reason);

/// One node, ready to run. The offsets are into the agent's block.
struct Op {
    TickFunction tick = nullptr;
    const void* node = nullptr;
    std::uint32_t state = 0;
    std::uint32_t memory = 0;
    std::uint32_t wake_time = 0;
    /// The node's place in its program.
    std::uint32_t index = 0;
};

/// A small value, or the address of a large one.
union Scalar {
    bool flag;
    std::int64_t whole;
    double real;
    EntityId entity;
    const void* object;
};

struct Term;
struct KeyRef;

[[nodiscard]] Scalar evaluate(const Term& binding, const Op& op, Frame& frame);
/// `value` points to an object of the key's stored type.
void store(const KeyRef& key, const void* value, Frame& frame);

}  // namespace graft::detail
