#include "world/agent_page.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace graft::detail {

void AgentPage::wake_all(Lanes lanes) {
    for_each_lane(lanes, [this](unsigned lane) { wake(lane); });
}

void AgentPage::wake_due(Time now) {
    // Without branches, since which lanes are due cannot be predicted.
    Lanes due = 0;
    Time earliest = never;
    for (unsigned lane = 0; lane < lanes_per_page; ++lane) {
        const bool is_due = alarms[lane] <= now;
        due |= Lanes{is_due ? 1U : 0U} << lane;
        earliest = std::min(earliest, is_due ? never : alarms[lane]);
    }
    earliest_alarm = earliest;
    wake_all(due);
}

bool AgentPage::post(unsigned lane, Event event) {
    if (!mailboxes) {
        mailboxes = std::make_unique<std::array<std::vector<Event>, lanes_per_page>>();
    }
    std::vector<Event>& mailbox = (*mailboxes)[lane];
    if (mailbox.size() == limits::pending_events) {
        return false;
    }
    mailbox.push_back(event);
    has_mail |= lane_bit(lane);
    wake(lane);
    return true;
}

void AgentPage::clear_mail(unsigned lane) {
    if (mailboxes) {
        (*mailboxes)[lane].clear();
    }
    has_mail &= ~lane_bit(lane);
}

}  // namespace graft::detail
