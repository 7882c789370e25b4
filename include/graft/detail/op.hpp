// The little of the engine that a game's inlined hooks need to see.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include <graft/detail/inputs.hpp>
#include <graft/status.hpp>
#include <graft/time.hpp>
#include <graft/values.hpp>

namespace graft::detail {

inline constexpr Time never = (Time::max)();

enum class Cursor : std::uint32_t;

/// The start of every agent's block. Its entity follows.
struct BlockHeader {
    std::uint64_t generator = 0;
    /// How far the agent's clock is behind the world's.
    Time clock_lag{};
    Cursor root{};
    /// The agent's place in its world.
    std::uint32_t slot = 0;
};

inline constexpr std::size_t entity_offset = sizeof(BlockHeader);

template <class T>
[[nodiscard]] T& object_at(std::byte* block, std::size_t offset) noexcept {
    return *std::launder(reinterpret_cast<T*>(block + offset));
}

[[nodiscard]] inline BlockHeader& header_of(std::byte* block) noexcept {
    return object_at<BlockHeader>(block, 0);
}

/// The agent being ticked.
struct Frame {
    std::byte* block = nullptr;
    Time world_time{};
    Time dt{};
    /// The earliest time at which a node asked to be ticked again.
    Time deadline = never;
    /// How many ticks the actions that can sleep have had, of all agents.
    std::uint64_t sleeper_ticks = 0;
    /// The quiet nodes of this tick have read these, so a change to one must wake the agent.
    Inputs reads = 0;
    /// Whether the next tick may differ from this one. If not, it need only make the same calls of the game,
    /// until `deadline`; with none, the agent sleeps.
    bool stays_awake = false;
    /// The constructor of a State is running or, after an exception, has thrown.
    bool is_making_state = false;

    [[nodiscard]] Time now() const noexcept { return world_time - header_of(block).clock_lag; }
    void wake_at(Time time) noexcept { deadline = time < deadline ? time : deadline; }
};

struct Op;
using TickFunction = Status (*)(const Op& op, Frame& frame, bool starting);

/// What a node's being ticked means for its agent's next tick.
enum class Wakefulness : std::uint8_t {
    Quiet,     ///< It would do the same again, unless it says otherwise or what it read changes.
    Timed,     ///< It is a service that no routine can hold, so the whole tick is done again when it is due.
    Repeated,  ///< It must be called again, but the rest of the tick can be left out while its result is the
               ///< same.
    WhileRunning,  ///< The same, except for its starts.
    Awake,         ///< The whole tick must be done again.
};

/// One node, ready to run. The offsets are into the agent's block.
struct Op {
    TickFunction tick = nullptr;
    const void* node = nullptr;
    std::uint32_t state = 0;
    std::uint32_t memory = 0;
    /// The node's place in its program.
    std::uint32_t index = 0;
    bool is_action = false;
    Wakefulness wakefulness = Wakefulness::Quiet;
    /// It has an `end` hook, or a State that must be destroyed.
    bool needs_ending = false;
    bool can_sleep = false;

    [[nodiscard]] bool is_quiet() const noexcept { return wakefulness == Wakefulness::Quiet; }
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
void store(const KeyRef& key, const void* value, const Op& op, Frame& frame);
void report_undeclared(const Op& op, Frame& frame);

}  // namespace graft::detail
