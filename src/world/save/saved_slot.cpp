#include "world/save/saved_slot.hpp"

#include <algorithm>
#include <limits>

#include "base/clock.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/envelope.hpp"

namespace graft::detail {

RowHead::RowHead(Unpacker& row) {
    using Kind = Unpacker::Kind;
    const std::uint64_t length = row.next(Kind::List);
    is_free = length == free_row_length;
    require_sound(is_free || (length >= row_head_length && (length - row_head_length) % 2 == 0), "a slot");
    generation = row.next(Kind::Natural);
    skipped_generations = row.next(Kind::Natural);
    require_sound(generation < std::numeric_limits<std::uint32_t>::max() && skipped_generations <= generation,
                  "a handle");
    if (is_free) {
        return;
    }
    tree = row.next(Kind::Natural);
    entity = EntityId{row.next(Kind::Natural)};
    generator = row.next(Kind::Natural);
    const Unpacker::Item behind = row.next();
    lag = Time{static_cast<Time::rep>(behind.bits)};
    require_sound((behind.kind == Kind::Natural || behind.kind == Kind::Negative) && lag > -longest_time &&
                      lag < longest_time,
                  "a clock");
    entries = (length - row_head_length) / 2;
}

Schedule::Schedule(const Json& agent, Time clock)
    : is_paused(agent.contains("paused") && agent["paused"].get<bool>()), previous_turn(clock) {
    if (agent.contains("beat")) {
        beat.interval = index_below(agent["beat"].at(0), Cadence::longest_interval + 1, "a tick interval");
        beat.phase = index_below(agent["beat"].at(1), beat.interval, "a tick interval");
    }
    if (agent.contains("previous_turn")) {
        previous_turn = std::min(clock, clock_in(agent["previous_turn"]));
    }
    if (agent.contains("ticks_since_new_interval")) {
        ticks_since_new_interval = number_in(agent["ticks_since_new_interval"]);
    }
    if (agent.contains("time_scale")) {
        scale.millionths = index_below(agent["time_scale"].at(0), TimeScale::fastest + 1, "a time scale");
        scale.fraction = index_below(agent["time_scale"].at(1), TimeScale::one, "a time scale");
    }
}

void Schedule::apply(Population& population, Agent agent, bool keeps_phase) const {
    agent.page->active |= agent.bit();
    if (scale.millionths != TimeScale::one) {
        population.set_time_scale(agent, scale);
    }
    population.cadence.join(agent, beat.interval, keeps_phase ? std::optional{beat.phase} : std::nullopt);
    if (beat.interval > 1 || previous_turn != population.clock_of(agent) || ticks_since_new_interval) {
        Population::set_previous_turn(agent, previous_turn);
    }
    if (ticks_since_new_interval) {
        agent.page->pace(agent.lane()).interval_changed_at =
            population.cadence.ticks() - *ticks_since_new_interval;
    }
    if (is_paused) {
        population.pause(agent);
    }
}

}  // namespace graft::detail
