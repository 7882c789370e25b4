#include "world/agents/agent_page.hpp"

#include <algorithm>

#include "base/prefetch.hpp"

namespace graft::detail {

namespace {

struct RowScan {
    Lanes due;
    /// This is the earliest of the times that are not due.
    Time earliest;
};

/// The scan has no branches, since which times are due cannot be predicted.
RowScan scan(const PageSchedule::Row& row, Time now) {
    // Counted from just after now, a time that is due wraps round to above any other.
    const auto origin = static_cast<std::uint64_t>(now.count()) + 1;
    std::uint64_t nearest = static_cast<std::uint64_t>(never.count()) - origin;
    Lanes due = 0;
    for (std::size_t index = row.size(); index-- > 0;) {
        const std::uint64_t wait = static_cast<std::uint64_t>(row[index].count()) - origin;
        due = (2 * due) + (wait >> 63U);
        nearest = std::min(nearest, wait);
    }
    return {due, Time{static_cast<Time::rep>(origin + nearest)}};
}

}  // namespace

Lanes PageSchedule::take_due_rows(Time now) {
    const RowScan rows = scan(earliest_in_row, now);
    earliest_alarm = rows.earliest;
    prefetch(&alarms[static_cast<std::size_t>(std::countr_zero(rows.due)) % alarms.size()]);
    return rows.due;
}

void PageSchedule::wake_due(Lanes due_rows, Time now) {
    for_each_lane(due_rows, [&](unsigned row) {
        const RowScan lanes = scan(alarms[row], now);
        earliest_in_row[row] = lanes.earliest;
        earliest_alarm = earlier_of(earliest_alarm, lanes.earliest);
        awake |= lanes.due << (row * row_length);
    });
    wakes_on_globals &= ~awake;
}

Mailbox& AgentPage::mailbox_to_fill(unsigned lane) {
    if ((has_mail & lane_bit(lane)) == 0) {
        const auto spare = static_cast<std::uint8_t>(std::countr_one(borrowed_));
        if (spare == mailboxes_.size()) {
            mailbox_of_.resize(lanes_per_page);
            mailboxes_.emplace_back();
        }
        borrowed_ |= lane_bit(spare);
        mailbox_of_[lane] = spare;
        has_mail |= lane_bit(lane);
        slots[lane].has_mail = 1;
    }
    wake(lane);
    return mailbox(lane);
}

void AgentPage::clear_mail(unsigned lane) {
    if ((has_mail & lane_bit(lane)) != 0) {
        mailbox(lane).clear();
        borrowed_ &= ~lane_bit(mailbox_of_[lane]);
    }
    has_mail &= ~lane_bit(lane);
    slots[lane].has_mail = 0;
    full_of_named_events &= ~lane_bit(lane);
}

void AgentPage::trim() {
    if (std::ranges::all_of(slots, [](const AgentSlot& slot) { return slot.block == nullptr; })) {
        mailboxes_ = Vector<Mailbox>{};
        mailbox_of_ = Vector<std::uint8_t>{};
        paces = Vector<Pace>{};
    }
}

Pace& AgentPage::pace(unsigned lane) {
    paces.resize(lanes_per_page);
    return paces[lane];
}

}  // namespace graft::detail
