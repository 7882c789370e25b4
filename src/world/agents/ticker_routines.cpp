// How an agent whose ticks are all alike comes to sleep or to follow a routine, and how that ends.
#include "world/agents/ticker_routines.hpp"

#include "base/clock.hpp"
#include "engine/program/engine.hpp"

namespace graft::detail {

void Ticker::consider_rest() {
    const Time until = std::exchange(deadline, never);
    if (until <= now() || (stays_awake && !resume_points[bits_of(header_of(block).root)].only_waits)) {
        return;
    }
    const Agent agent = population_.agents.at(slot());
    // The time may be that of a group's pause, which runs on the world's clock.
    if (agent.slot().has_mail != 0 || ((reads & group_input) != 0 && agent.is_scaled())) {
        return;
    }
    if ((reads & group_input) != 0) {
        groups->note_sleeper(agent.index);
    }
    if (const Inputs globals = reads & any_global;
        globals != 0 && (globals & ~population_.awaited_globals.load(std::memory_order_relaxed)) != 0) {
        population_.awaited_globals.fetch_or(globals, std::memory_order_relaxed);
    }

    if (stays_awake) {
        // Those calls led to the wait, and will not be made again.
        calls = {};
        next_service = never;
    }
    const Time alarm = earlier_of(until, next_service);
    if (program->layout.routine != 0) {
        object_at<Routine>(block, program->layout.routine) = {until, calls.has_leaves ? alarm : Time{}, reads,
                                                              population_.global_changes.version(), calls};
        agent.slot().has_routine = calls.count > 0 ? 1 : 0;
    }
    if (!calls.has_leaves) {
        sleep_until(alarm, agent);
    }
}

void Ticker::sleep_until(Time alarm, Agent agent) {
    AgentPage& page = *agent.page;
    if (alarm <= now()) {
        return;
    }
    if (agent.is_scaled()) [[unlikely]] {
        page.sleep(agent.lane(), world_time + page.paces[agent.lane()].scale.time_to_cover(alarm - now()));
    } else {
        page.sleep(agent.lane(), alarm > 2 * longest_time ? never : alarm + header_of(block).clock_lag);
    }
    if ((reads & any_global) != 0) {
        page.add_global_reader(agent.lane(), reads & any_global, population_.global_changes);
    }
}

bool Ticker::follow_routine_with_services(AgentSlot& agent, Routine& routine) {
    if (now() >= routine.until ||
        population_.global_changes.is_news(routine.reads, routine.globals_version)) {
        agent.has_routine = 0;
        return false;
    }
    begin_tick();
    // A call may have woken its own agent, as by sending it an event.
    if (repeat_calls<true>(agent, routine) && agent.has_routine != 0) {
        const Time alarm = earlier_of(routine.until, next_service);
        if (routine.calls.has_leaves) {
            routine.leaves_only_until = alarm;
        } else {
            sleep_until(alarm, population_.agents.at(slot()));
        }
    }
    return true;
}

void Ticker::catch_up_with(std::span<const RoutineCall> made, Status status, std::exception_ptr thrown) {
    is_in_routine = false;
    begin_tick();
    {
        const CatchUp catching_up{*this, made, status, std::move(thrown)};
        tick_strand(*this, program->entry, header_of(block).root);
    }
    end_turn();
}

}  // namespace graft::detail
