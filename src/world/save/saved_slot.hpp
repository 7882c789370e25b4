#pragma once

#include <optional>

#include "world/agents/population.hpp"
#include "world/save/saved_value.hpp"
#include "world/save/unpacker.hpp"

namespace graft::detail {

/// The start of a row, up to its map of what few agents have.
struct RowHead {
    /// It leaves `row` at what follows.
    explicit RowHead(Unpacker& row);

    bool is_free = false;
    std::uint64_t generation = 0;
    std::uint64_t skipped_generations = 0;
    std::uint64_t tree = 0;
    EntityId entity{};
    std::uint64_t generator = 0;
    Time lag{};
    std::uint64_t entries = 0;
};

/// What only the table holds of an agent, checked before anything is changed.
struct Schedule {
    /// `agent` is that map, and `clock` the agent's own.
    Schedule(SavedValue agent, Time clock);

    void apply(Population& population, Agent agent, bool keeps_phase) const;

    bool is_paused;
    Cadence::Beat beat;
    Time previous_turn;
    std::optional<std::uint64_t> ticks_since_new_interval;
    TimeScale scale;
};

}  // namespace graft::detail
