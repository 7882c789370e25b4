// The calls that wake sleeping actions.
#include "engine/program/sleepers.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

std::uint64_t WorldCore::next_ticket_number() noexcept {
    Job* const job = world_.jobs.current();
    return ++(job != nullptr ? job->last_ticket : world_.population.last_ticket);
}

Result WorldCore::wake(AgentId id) {
    // The call may be put off, and must not end a sleep that begins meanwhile.
    const std::uint64_t asked_at = world_.current_ticker().sleeper_ticks;
    return run_or_defer(id, "wake", [this, asked_at](Agent agent) {
        wake_untimed(world_.population.program_of(agent), agent.block(), asked_at);
        agent.wake();
    });
}

Result WorldCore::wake(Ticket ticket, Status answer) {
    if (!world_.population.agents.find(ticket.agent) ||
        (rule_for(Call::ChangeAgent).is(CallTiming::Now) && !is_waiting(ticket))) {
        return Result{Error::StaleTicket};
    }
    return run_or_defer(ticket.agent, "wake", [this, ticket, answer](Agent agent) {
        if (Sleep* sleep = find_sleep(world_.population.program_of(agent), agent.block(), ticket.number)) {
            *sleep = {.wake_time = sleep->wake_time, .cause = WakeCause::Wake, .answer = answer};
            agent.wake();
        }
    });
}

bool WorldCore::is_waiting(Ticket ticket) {
    const Agent agent =
        world_.population.agents.find(ticket.agent) ? inspect(ticket.agent, "is_waiting") : Agent{};
    return agent && find_sleep(world_.population.program_of(agent), agent.block(), ticket.number) != nullptr;
}

}  // namespace graft::detail
