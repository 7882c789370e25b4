#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/containers.hpp"
#include "world/agents/agent_table.hpp"

namespace graft::detail {

/// Decides which agents tick on which ticks. Those with an interval of N are shared out over N cohorts, which
/// take turns.
class Cadence {
public:
    static constexpr unsigned longest_interval = 256;

    struct Beat {
        unsigned interval = 1;
        /// The cohort's turn comes when the count of ticks, modulo the interval, is this.
        unsigned phase = 0;
    };

    /// Begins a tick, whose clock reads `now`.
    void advance(Time now);
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    /// Forgets every agent.
    void restart(std::uint64_t ticks);

    /// Without a phase, the agent joins the smallest cohort.
    void join(Agent agent, unsigned interval, std::optional<unsigned> phase = std::nullopt);
    /// Returns the phase of the smallest cohort among those whose turns come within so many ticks.
    [[nodiscard]] unsigned emptiest_phase(unsigned interval, unsigned within_ticks);
    void leave(Agent agent);
    [[nodiscard]] Beat beat_of(Agent agent) const;

    /// The throttled agents of a page whose turn it is.
    [[nodiscard]] Lanes turn(std::size_t page) const;
    /// Returns the time since the previous turn of a throttled agent's cohort, whose turn it is.
    [[nodiscard]] Time step_of(Agent agent) const { return cohort_of(agent).step; }
    /// Returns when a throttled agent's cohort last had its turn, on the world's clock.
    [[nodiscard]] Time last_turn_of(Agent agent) const { return cohort_of(agent).last_turn; }

private:
    struct Cohort {
        Beat beat;
        std::size_t size = 0;
        Time last_turn{};
        Time step{};
        /// The members are listed by page.
        Vector<Lanes> members{};
    };

    /// Adds the cohorts if the interval is new.
    [[nodiscard]] std::span<Cohort> cohorts_of(unsigned interval);
    [[nodiscard]] const Cohort& cohort_of(Agent agent) const {
        return cohorts_[agent.page->paces[agent.lane()].cohort];
    }

    std::uint64_t ticks_ = 0;
    /// The cohorts of one interval are side by side, by phase.
    Vector<Cohort> cohorts_;
    /// Each interval in use has one cohort here: the one whose turn it is.
    Vector<std::size_t> in_turn_;
};

}  // namespace graft::detail
