#include "world/agents/owed_broadcasts.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace graft::detail {

bool OwedBroadcasts::is_full() const {
    return trees_.size() >= limits::event_quota;
}

void OwedBroadcasts::add(std::uint32_t tree, Event event, std::span<const NamedValue> fields) {
    trees_.reserve(limits::event_quota);
    events_.post(event, fields);
    trees_.push_back(tree);
}

void OwedBroadcasts::deliver_to(AgentPage& page, std::size_t index, Lanes lanes) {
    if (index >= owed_.size()) {
        return;
    }
    for_each_lane(owed_[index] & lanes, [&](unsigned lane) {
        owed_[index] &= ~lane_bit(lane);
        for (std::size_t rank = 0; rank < trees_.size(); ++rank) {
            if (const Letter& letter = events_.letters()[rank]; trees_[rank] == page.slots[lane].tree) {
                page.mailbox_to_fill(lane).post(letter.event, events_.fields_of(letter));
            }
        }
    });
}

void OwedBroadcasts::deliver_all(const AgentTable& agents) {
    for (std::size_t index = 0; index < agents.page_count(); ++index) {
        deliver_to(agents.page(index), index, ~Lanes{0});
    }
    clear();
}

void OwedBroadcasts::cancel(Agent agent) {
    if (const std::size_t index = agent.index / lanes_per_page; index < owed_.size()) {
        owed_[index] &= ~agent.bit();
    }
}

void OwedBroadcasts::clear() {
    if (!empty()) {
        events_.clear();
        trees_.clear();
        std::ranges::fill(owed_, 0);
    }
}

}  // namespace graft::detail
