#include "agents/agent_page.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace graft::detail {

namespace {

// These two have no branches, since which times are due cannot be predicted.

Lanes due_in(const PageSchedule::Row& row, Time now) {
    Lanes due = 0;
    for (unsigned index = 0; index < row.size(); ++index) {
        due |= Lanes{row[index] <= now ? 1U : 0U} << index;
    }
    return due;
}

Time earliest_of(const PageSchedule::Row& row) {
    Time::rep earliest = never.count();
    for (const Time time : row) {
        earliest = std::min(earliest, time.count());
    }
    return Time{earliest};
}

}  // namespace

void PageSchedule::wake_due(Time now) {
    for_each_lane(due_in(earliest_in_row, now), [&](unsigned row) {
        for_each_lane(due_in(alarms[row], now), [&](unsigned column) { wake((row * row_length) + column); });
        earliest_in_row[row] = earliest_of(alarms[row]);
    });
    earliest_alarm = earliest_of(earliest_in_row);
}

bool AgentPage::post(unsigned lane, Event event) {
    mailboxes.resize(lanes_per_page);
    std::vector<Event>& mailbox = mailboxes[lane];
    if (mailbox.size() == limits::pending_events) {
        return false;
    }
    mailbox.push_back(event);
    has_mail |= lane_bit(lane);
    wake(lane);
    return true;
}

void AgentPage::clear_mail(unsigned lane) {
    if (!mailboxes.empty()) {
        mailboxes[lane].clear();
    }
    has_mail &= ~lane_bit(lane);
}

Pace& AgentPage::pace(unsigned lane) {
    paces.resize(lanes_per_page);
    return paces[lane];
}

}  // namespace graft::detail
