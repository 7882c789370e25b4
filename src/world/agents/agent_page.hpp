#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <graft/detail/op.hpp>
#include <graft/event.hpp>

#include "base/containers.hpp"
#include "engine/events/mailbox.hpp"
#include "world/agents/global_changes.hpp"
#include "world/agents/time_scale.hpp"

namespace graft::detail {

inline constexpr unsigned lanes_per_page = 64;

/// One bit for each agent of a page.
using Lanes = std::uint64_t;

[[nodiscard]] constexpr Lanes lane_bit(unsigned lane) {
    return Lanes{1} << lane;
}

/// Calls `visit(lane)` for each bit that is set, lowest first.
template <class Visit>
void for_each_lane(Lanes lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<unsigned>(std::countr_zero(lanes)));
    }
}

/// For two Times, GCC would compile std::min as a branch, which could not be predicted.
[[nodiscard]] constexpr Time earlier_of(Time left, Time right) {
    const Time::rep first = left.count();
    const Time::rep second = right.count();
    return Time{first < second ? first : second};
}

struct AgentSlot {
    static constexpr std::uint32_t tree_mask = (1U << 30U) - 1;

    /// The block is null while the slot is free.
    std::byte* block = nullptr;
    std::uint32_t generation = 1;
    std::uint32_t tree : 30 = 0;
    /// This is a copy of its bit of PageSchedule::has_mail, where the loop over agents finds it at no cost.
    std::uint32_t has_mail : 1 = 0;
    /// Its ticks need only follow its Routine.
    std::uint32_t has_routine : 1 = 0;
};

/// What only an agent that is paused, or has a tick interval or a time scale, needs.
struct Pace {
    /// The agent's lag allows for its pause and its time scale up to this time on the world's clock.
    Time settled_at{};
    TimeScale scale;
    /// A `rescheduled` agent last ticked at this time on its own clock.
    Time previous_turn{};
    /// A `throttled` agent belongs to this cohort of the Cadence.
    std::uint32_t cohort = 0;
    /// If a `rescheduled` agent's interval has changed since its last turn, the first change came at this
    /// count of ticks.
    std::optional<std::uint64_t> interval_changed_at;
};

/// The part of a page that a snapshot copies as plain bytes.
struct alignas(64) PageSchedule {
    static constexpr unsigned row_length = 8;
    using Row = std::array<Time, row_length>;
    static constexpr Row no_alarms{never, never, never, never, never, never, never, never};

    /// These agents are alive, and not paused, just spawned or about to be removed.
    Lanes active = 0;
    Lanes awake = 0;
    /// No sleeper's alarm comes before this.
    Time earliest_alarm = never;
    Lanes has_mail = 0;
    /// These agents tick only when their cohort has its turn.
    Lanes throttled = 0;
    /// The next tick of these agents does not follow the last by their usual step.
    Lanes rescheduled = 0;
    /// These agents' clocks run faster or slower than the world's.
    Lanes scaled = 0;
    /// A write to a global wakes these sleepers.
    Lanes wakes_on_globals = 0;

    /// No alarm of a row comes before its entry here, so that waking one agent reads two cache lines, not
    /// eight.
    Row earliest_in_row = no_alarms;
    /// Alarms are on the world's clock. That of an agent that is awake is left over, and can only wake it
    /// again.
    std::array<Row, lanes_per_page / row_length> alarms{no_alarms, no_alarms, no_alarms, no_alarms,
                                                        no_alarms, no_alarms, no_alarms, no_alarms};
    std::array<AgentSlot, lanes_per_page> slots;
    /// Those of `wakes_on_globals` have read these between them, and have seen this version.
    Inputs globals_read = 0;
    std::uint32_t globals_version = 0;
    Lanes paused = 0;
    /// A key of these agents may hold another tree than its SubTree has.
    Lanes needs_mounting = 0;

    void wake(unsigned lane) {
        awake |= lane_bit(lane);
        wakes_on_globals &= ~lane_bit(lane);
        slots[lane].has_routine = 0;
    }

    void sleep(unsigned lane, Time alarm) {
        awake &= ~lane_bit(lane);
        alarms[lane / row_length][lane % row_length] = alarm;
        Time& row = earliest_in_row[lane / row_length];
        row = earlier_of(row, alarm);
        earliest_alarm = earlier_of(earliest_alarm, alarm);
    }

    /// Returns a bit for each row that has an alarm due, for wake_due(), and starts fetching the first.
    [[nodiscard]] Lanes take_due_rows(Time now);
    void wake_due(Lanes due_rows, Time now);

    void wake_global_readers(const GlobalChanges& changes) {
        if (wakes_on_globals != 0 && changes.is_news(globals_read, globals_version)) {
            for_each_lane(wakes_on_globals, [this](unsigned lane) { wake(lane); });
        }
    }

    void add_global_reader(unsigned lane, Inputs globals, const GlobalChanges& changes) {
        wake_global_readers(changes);
        globals_read = (wakes_on_globals != 0 ? globals_read : 0) | globals;
        globals_version = changes.version();
        wakes_on_globals |= lane_bit(lane);
    }
};

/// 64 agents and their schedule. A tick skips a page of sleepers after a look at one cache line, and ticking
/// an agent writes to no other page, which is what lets pages tick in parallel.
struct AgentPage : PageSchedule, Accounted<AgentPage> {
    /// It is empty until an agent of the page needs it.
    Vector<Pace> paces;

    /// These mailboxes have refused a named event, so a flood of more need not count them again.
    Lanes full_of_named_events = 0;

    /// This is for an agent that has mail. The reference lasts until another agent gets a mailbox.
    [[nodiscard]] Mailbox& mailbox(unsigned lane) { return mailboxes_[mailbox_of_[lane]]; }
    /// Returns the agent's mailbox, and wakes it. The caller must put something in.
    [[nodiscard]] Mailbox& mailbox_to_fill(unsigned lane);
    void clear_mail(unsigned lane);
    [[nodiscard]] Pace& pace(unsigned lane);
    /// Frees what only agents need, if there are none.
    void trim();

private:
    /// An agent borrows one of these while it has mail.
    Vector<Mailbox> mailboxes_;
    std::uint64_t borrowed_ = 0;
    Vector<std::uint8_t> mailbox_of_;
};

}  // namespace graft::detail
