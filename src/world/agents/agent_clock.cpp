// An agent's own clock, and when it gets its turns.

#include <algorithm>
#include <utility>

#include "base/inlining.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {
namespace {

struct ClockReading {
    Time time;
    TimeScale scale{};
};

GRAFT_NEVER_INLINE ClockReading read_paced_clock(Agent agent, Time now) {
    const Time lag = header_of(agent.block()).clock_lag;
    const Pace& pace = agent.page->paces[agent.lane()];
    TimeScale scale = agent.is_scaled() ? pace.scale : TimeScale{};
    const Time moved = scale.advance(agent.is_paused() ? Time{} : now - pace.settled_at);
    return {std::min(pace.settled_at - lag + moved, longest_time - Time{1}), scale};
}

ClockReading read_clock(Agent agent, Time now) {
    return agent.is_paused() || agent.is_scaled() ? read_paced_clock(agent, now)
                                                  : ClockReading{now - header_of(agent.block()).clock_lag};
}

}  // namespace

void Population::set_interval(Agent agent, unsigned interval) {
    const unsigned before = cadence.beat_of(agent).interval;
    if (interval == before) {
        return;
    }
    set_previous_turn(agent, previous_turn_of(agent));
    cadence.leave(agent);
    // Further changes do not restart the wait, or an agent whose interval keeps changing would never tick.
    const std::uint64_t changed_at = interval_changed_at(agent).value_or(cadence.ticks());
    agent.page->pace(agent.lane()).interval_changed_at = changed_at;
    if (interval > 1) {
        const unsigned longest_wait = std::max(interval, before);
        const auto waited =
            static_cast<unsigned>(std::min<std::uint64_t>(cadence.ticks() - changed_at, longest_wait - 1));
        cadence.join(agent, interval, cadence.emptiest_phase(interval, longest_wait - waited));
    }
}

std::optional<std::uint64_t> Population::interval_changed_at(Agent agent) {
    return agent.is_rescheduled() ? agent.page->paces[agent.lane()].interval_changed_at : std::nullopt;
}

Time Population::clock_of(Agent agent) const {
    return read_clock(agent, now).time;
}

TimeScale Population::time_scale_of(Agent agent) const {
    return read_clock(agent, now).scale;
}

void Population::settle_clock(Agent agent) const {
    if (agent.is_paused() || agent.is_scaled()) {
        const ClockReading reading = read_clock(agent, now);
        Pace& pace = agent.page->paces[agent.lane()];
        pace.settled_at = now;
        pace.scale = reading.scale;
        header_of(agent.block()).clock_lag = now - reading.time;
    }
}

void Population::set_time_scale(Agent agent, TimeScale scale) const {
    set_previous_turn(agent, previous_turn_of(agent));
    settle_clock(agent);
    Pace& pace = agent.page->pace(agent.lane());
    pace.settled_at = now;
    pace.scale = scale;
    agent.page->scaled &= ~agent.bit();
    agent.page->scaled |= scale.millionths != TimeScale::one ? agent.bit() : 0;
}

Time Population::previous_turn_of(Agent agent) const {
    if (agent.is_rescheduled()) {
        return agent.page->paces[agent.lane()].previous_turn;
    }
    const ClockReading reading = read_clock(agent, now);
    return agent.is_throttled() ? reading.time - reading.scale.last(now - cadence.last_turn_of(agent))
                                : reading.time;
}

void Population::set_previous_turn(Agent agent, Time time) {
    Pace& pace = agent.page->pace(agent.lane());
    pace.previous_turn = time;
    pace.interval_changed_at = interval_changed_at(agent);
    agent.page->rescheduled |= agent.bit();
    agent.wake();  // Its very next turn must use that time up.
}

}  // namespace graft::detail
