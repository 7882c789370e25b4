#include "world/save/saved_slot.hpp"

#include <algorithm>
#include <limits>

#include "base/clock.hpp"
#include "world/save/agent_row.hpp"

namespace graft::detail {

RowHead::RowHead(Unpacker& row) {
    using Kind = Unpacker::Kind;
    const std::uint64_t length = row.next(Kind::List);
    is_free = length == free_row_length;
    row.verdict().require(is_free || (length >= row_head_length && (length - row_head_length) % 2 == 0),
                          "a slot");
    generation = row.next(Kind::Natural);
    skipped_generations = row.next(Kind::Natural);
    row.verdict().require(
        generation < std::numeric_limits<std::uint32_t>::max() && skipped_generations <= generation,
        "a handle");
    if (is_free) {
        return;
    }
    tree = row.next(Kind::Natural);
    entity = EntityId{row.next(Kind::Natural)};
    generator = row.next(Kind::Natural);
    const Unpacker::Item behind = row.next();
    lag = Time{static_cast<Time::rep>(behind.bits)};
    row.verdict().require((behind.kind == Kind::Natural || behind.kind == Kind::Negative) &&
                              lag > -longest_time && lag < longest_time,
                          "a clock");
    entries = (length - row_head_length) / 2;
}

Schedule::Schedule(SavedValue agent, Time clock)
    : is_paused(agent.find("paused").flag()), previous_turn(clock) {
    if (const SavedValue saved = agent.find("beat")) {
        beat.interval =
            saved.item(0).index_below(Cadence::longest_interval + 1, "a tick interval").value_or(1);
        beat.phase = saved.item(1).index_below(beat.interval, "a tick interval").value_or(0);
    }
    if (const SavedValue saved = agent.find("previous_turn")) {
        previous_turn = std::min(clock, saved.clock());
    }
    if (const SavedValue saved = agent.find("ticks_since_new_interval")) {
        ticks_since_new_interval = saved.number();
    }
    if (const SavedValue saved = agent.find("time_scale")) {
        scale.millionths = saved.item(0).index_below(TimeScale::fastest + 1, "a time scale").value_or(0);
        scale.fraction = saved.item(1).index_below(TimeScale::one, "a time scale").value_or(0);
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
