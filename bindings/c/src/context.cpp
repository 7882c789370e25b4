// What a hook can ask of its context, but for keys, params and events.
#include <cmath>

#include "arguments.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

Context& sleepers_context(const HookVisit& visit) {
    require(visit.can_sleep, "the node's type", "was not registered as one that can sleep");
    return visit.call.context();
}

Child child_at(const HookVisit& visit, std::size_t index) {
    const Children children = visit.call.children();
    require(index < children.size(), "the child's index", "is past the last child");
    return children[index];
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_context_random(graft_context* context, double* draw) {
    return in_hook(context, [&](HookVisit& visit) {
        double& result = out(draw);
        result = visit.call.context().random();
    });
}

graft_error graft_context_log(graft_context* context, const char* message) {
    return in_hook(context,
                   [&](HookVisit& visit) { visit.call.context().log(text(message, "the message")); });
}

graft_error graft_context_explain(graft_context* context, const char* words) {
    return in_hook(context,
                   [&](HookVisit& visit) { visit.call.context().explain(text(words, "the explanation")); });
}

graft_error graft_context_fault(graft_context* context, const char* message) {
    return in_hook(context, [&](HookVisit& visit) { visit.fault = text(message, "the message"); });
}

graft_error graft_context_defer(graft_context* context, void (*work)(void* user), void* user) {
    return in_hook(context, [&](HookVisit& visit) {
        require(work != nullptr, "the work", "is null");
        visit.call.context().defer([&host = visit.host(), work, user] {
            const Visit later{host, Visit::Kind::Callback};
            work(user);
        });
    });
}

graft_error graft_context_wake_at(graft_context* context, double time) {
    return in_hook(context, [&](HookVisit& visit) {
        Context& own = visit.call.context();
        time > own.now() ? own.wake_at(to_time(time)) : own.stay_awake();
    });
}

graft_error graft_context_sleep(graft_context* context, double seconds) {
    return in_hook(context, [&](HookVisit& visit) {
        require(seconds >= 0, "the time", "is negative, or not a number");
        const Context& own = sleepers_context(visit);
        visit.running = std::isinf(seconds) ? own.sleep() : own.sleep_for(seconds);
    });
}

graft_error graft_context_ticket(graft_context* context, graft_ticket* ticket) {
    return in_hook(context, [&](HookVisit& visit) {
        graft_ticket& result = out(ticket);
        const Ticket taken = sleepers_context(visit).ticket();
        result = {taken.agent.bits(), taken.number};
    });
}

graft_error graft_context_waking(graft_context* context, graft_wake_cause* cause, graft_status* answer) {
    static_assert(static_cast<int>(WakeCause::Wake) == GRAFT_WOKEN_BY_GAME);
    return in_hook(context, [&](HookVisit& visit) {
        out(cause) = static_cast<graft_wake_cause>(visit.call.context().wake_cause());
        out(answer) = status_of(visit.call.context().answer());
    });
}

graft_error graft_child_count(graft_context* context, size_t* count) {
    return in_hook(context, [&](HookVisit& visit) { out(count) = visit.call.children().size(); });
}

graft_error graft_child_describe(graft_context* context, size_t index, graft_child_info* info) {
    return in_hook(context, [&](HookVisit& visit) {
        const Child child = child_at(visit, index);
        fill_sized(info, {0, status_of(child.status()), child.is_retested(), child.is_committed()});
    });
}

graft_error graft_child_tick(graft_context* context, size_t index, graft_status* status) {
    return in_hook(context, [&](HookVisit& visit) {
        graft_status& result = out(status);
        result = status_of(child_at(visit, index).tick());
    });
}

graft_error graft_child_halt(graft_context* context, size_t index) {
    return in_hook(context, [&](HookVisit& visit) { child_at(visit, index).halt(); });
}

graft_error graft_child_interrupt(graft_context* context, size_t index, graft_status* status) {
    return in_hook(context, [&](HookVisit& visit) {
        graft_status& result = out(status);
        result = status_of(child_at(visit, index).interrupt());
    });
}

graft_error graft_child_weights(graft_context* context, const double** weights, size_t* count) {
    return in_hook(context, [&](HookVisit& visit) {
        const double*& first = out(weights);
        std::size_t& size = out(count);
        const std::span<const double> read = visit.call.children().read_weights();
        first = read.data();
        size = read.size();
    });
}
