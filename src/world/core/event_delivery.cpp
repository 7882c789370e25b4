#include "world/core/event_delivery.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

/// Returns false if the event must be refused.
bool make_room_for(Event event, std::vector<Event>& mailbox, const Program& program, Reporter& reporter) {
    if (mailbox.size() < limits::event_quota) {
        return true;
    }
    const auto is_named = [&](Event each) { return program.names(each); };
    if (!is_named(event) ||
        static_cast<std::size_t>(std::ranges::count_if(mailbox, is_named)) >= limits::event_quota) {
        return false;
    }
    if (mailbox.size() == limits::pending_events) {
        // Only an edit that stops naming events which are pending can fill both quotas with unnamed ones.
        mailbox.erase(std::ranges::find_if_not(mailbox, is_named));
        reporter.write_fault(LogLevel::Warning, name_hash("displaced event"), [] {
            return std::string{
                "an event that an agent's tree does not name was dropped, to make room for one that it does"};
        });
    }
    return true;
}

bool try_to_deliver(WorldParts& world, Agent agent, Event event) {
    if (PendingReset* reset = world.reset_to_survive(agent)) {
        if (!make_room_for(event, reset->events, *world.population.tree_pools[reset->tree].program,
                           world.reporter)) {
            return false;
        }
        reset->events.push_back(event);
        return true;
    }
    AgentPage& page = *agent.page;
    if ((page.has_mail & agent.bit()) != 0) {
        if ((page.full_of_named_events & agent.bit()) != 0) {
            return false;
        }
        const Program& program = world.population.program_of(agent);
        if (!make_room_for(event, page.mailboxes[agent.lane()], program, world.reporter)) {
            page.full_of_named_events |= program.names(event) ? agent.bit() : 0;
            return false;
        }
    }
    page.post(agent.lane(), event);
    return true;
}

}  // namespace

Result deliver_event(WorldParts& world, Agent agent, Event event) {
    return try_to_deliver(world, agent, event) ? Result{}
                                               : world.reporter.refuse(Error::TooManyEvents, "send");
}

Result deliver_broadcast(WorldParts& world, TreeIndex tree, Event event) {
    bool has_reached_any = false;
    std::size_t missed = 0;
    AgentId first_missed;
    world.population.agents.for_each([&](Agent agent) {
        const PendingReset* reset = world.reset_to_survive(agent);
        if ((reset != nullptr ? reset->tree : agent.slot().tree) != tree) {
            return;
        }
        if (try_to_deliver(world, agent, event)) {
            has_reached_any = true;
        } else if (missed++ == 0) {
            first_missed = agent.id();
        }
    });
    if (missed == 0) {
        return {};
    }
    if (!has_reached_any) {
        return world.reporter.refuse(Error::TooManyEvents, "broadcast");
    }
    world.reporter.write_fault(LogLevel::Error, Access::hash(event), [&] {
        return "broadcast(" + in_quotes(event.name()) + ") missed agent " +
               std::to_string(first_missed.bits()) +
               (missed > 1 ? " and " + std::to_string(missed - 1) + " more" : "") + ": " +
               std::string{Result{Error::TooManyEvents}.message()};
    });
    return {};
}

}  // namespace graft::detail
