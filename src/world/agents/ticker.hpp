#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/containers.hpp"
#include "engine/program/execution.hpp"
#include "engine/program/profiling.hpp"
#include "world/agents/due_list.hpp"
#include "world/agents/population.hpp"
#include "world/observe/subscriptions.hpp"

namespace graft::detail {

/// Ticks agents, without allocating unless they are observed. A thread that ticks has one to itself.
class Ticker : public Execution {
public:
    /// An event that an agent's tick dropped, and that may deserve a warning.
    struct UnreadEvent {
        Event event;
        AgentId agent;
    };

    Ticker(Host& world, Population& population, const Subscriptions& subscriptions)
        : population_(population), subscriptions_(subscriptions) {
        host = &world;
        profiler = world.profiler.get();
        groups = &population.groups;
        unread_events_.reserve(most_unread_events);
        overwrites.reserve(usual_overwrites);
    }

    /// Gives each agent of those pages that is due one tick.
    void tick_pages(std::size_t begin, std::size_t end, Time step);

    /// Points the ticker at an agent, and calls `halt`, which halts some of the agent's nodes outside a tick.
    template <class Halt>
    void visit(Agent agent, HaltReason reason, const Halt& halt) {
        point_at(agent, reason);
        run_traced_if_observed(agent, halt);
        point_at_nobody();
    }
    /// Whoever borrows the ticker calls this afterwards, since `block` tells an agent's own calls from
    /// others'.
    void point_at_nobody() {
        block = nullptr;
        resetting_block = nullptr;
        reads = 0;
    }

    [[nodiscard]] const Vector<UnreadEvent>& unread_events() const { return unread_events_; }
    void clear_unread_events() { unread_events_.clear(); }

    /// Returns the traces made since the last call.
    [[nodiscard]] std::vector<Trace> take_traces() { return std::exchange(traces_, {}); }
    [[nodiscard]] bool has_traces() const { return !traces_.empty(); }
    void adopt_traces(Ticker& other);

    /// A callback has woken, mailed or removed an agent, which may be due later in this same tick.
    void notice_change_to(Agent agent) {
        // Outside a tick, `block` is null; but then nothing is listed.
        is_list_stale_ =
            is_list_stale_ || (agent.index < listed_until_ && agent.index > header_of(block).slot);
    }
    /// Whether the agent has yet to have its turn in the tick that is under way, or in the next.
    [[nodiscard]] bool is_before(Agent agent) const { return !is_ticking || agent.index > slot(); }
    void notice_global_write() { is_list_stale_ = is_list_stale_ || list_skips_global_readers_; }

private:
    /// Any more in one tick are noted when they are next sent.
    static constexpr std::size_t most_unread_events = 16;

    static constexpr std::size_t usual_overwrites = 16;

    void point_at(Agent agent, HaltReason reason);

    template <class Work>
    void run_traced_if_observed(Agent agent, const Work& work) {
        if (!subscriptions_.has(agent.id())) {
            work();
            return;
        }
        begin_trace(agent);
        work();
        keep_trace(agent);
    }
    void begin_trace(Agent agent);
    void keep_trace(Agent agent);

    /// Wakes the agents of a few more pages, just before those are listed, so that they are fetched only
    /// once.
    void wake_due_sleepers(std::size_t end_page);
    /// Lists more agents, from the slot `first` on.
    void list_due(std::size_t first, std::size_t end_page);
    /// Ticks agents that lie far apart. Unless `is_last`, it may leave some in the list.
    void tick_scattered(bool is_first, bool is_last);
    /// Stops early, at the agent in `block`, if the list becomes stale.
    template <bool FetchesAhead>
    void tick_each(DueList::Entries entries);
    /// Ticks neighbours of the tree in use, up to one that has mail, in a loop with all the registers to
    /// itself. Returns the next entry.
    template <bool FetchesAhead>
    const DueList::Entry* tick_plain_run(const DueList::Entry* entry, const DueList::Entry* end);
    void use_tree(std::uint32_t tree);
    void enter_tree_zone();
    /// Allows for a `dt` of the agent's own, and for an observer.
    void tick_slow_path();
    void tick_whole_tree(AgentSlot& agent);
    void tick_with_mail_or_observer(Agent agent);
    /// Does what end_tick() does, for an agent that may have a group.
    void end_turn();
    [[nodiscard]] Time step_of(Agent agent);
    void close_inbox(Agent agent);
    void note_unread_events(Agent agent);

    // ticker_routines.hpp and ticker_routines.cpp
    void begin_tick();
    /// Puts the agent to sleep or gives it a routine, if its next tick would be like this one.
    void end_tick();
    void consider_rest();
    void sleep_until(Time alarm, Agent agent);
    /// Returns whether the agent's routine still holds, in which case that was its tick.
    [[nodiscard]] bool follow_routine(AgentSlot& agent);
    [[nodiscard]] bool follow_routine_with_services(AgentSlot& agent, Routine& routine);
    /// Returns whether they all went as before. If not, it has finished the tick.
    template <bool WithServices>
    bool repeat_calls(AgentSlot& agent, const Routine& routine);
    /// The last of those calls has broken the routine. It gave `status`, or threw.
    void catch_up_with(std::span<const RoutineCall> made, Status status, std::exception_ptr thrown);
    void fetch_routine_ahead(const DueList::Entry* entry) const;

    Population& population_;
    const Subscriptions& subscriptions_;
    bool is_list_stale_ = false;
    bool list_needs_slow_path_ = false;

    /// Whether the listed pages have sleepers that a write to a global would wake.
    bool list_skips_global_readers_ = false;
    /// These are the first page whose due sleepers have not been woken, and the first slot that has not been
    /// listed.
    std::size_t woken_until_ = 0;
    std::size_t listed_until_ = 0;
    DueList due_;

    Vector<UnreadEvent> unread_events_;
    Tracer tracer_;
    std::vector<Trace> traces_;
    /// It is open from the first of some agents of one tree to the last.
    std::optional<OpenZone> tree_zone_;
    const Program* zoned_program_ = nullptr;
};

}  // namespace graft::detail
