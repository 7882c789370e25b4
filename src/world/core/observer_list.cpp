#include "world/core/observer_list.hpp"

#include <algorithm>

namespace graft::detail {

void ObserverList::add(Observer& observer) {
    if (notifications_under_way_ == 0) {
        std::erase(observers_, nullptr);
    }
    observers_.push_back(&observer);
}

void ObserverList::remove(const Observer& observer) {
    std::ranges::replace(observers_, &observer, nullptr);
    subscriptions_.forget(&observer);
}

bool ObserverList::is_any_holding() const {
    return std::ranges::any_of(
        observers_, [](const Observer* observer) { return observer != nullptr && observer->is_holding(); });
}

void ObserverList::deliver_traces(Ticker& ticker) {
    for (const Trace& trace : ticker.take_traces()) {
        notify("Observer::on_trace", [&](Observer& observer) {
            if (subscriptions_.has({trace.agent(), &observer})) {
                observer.on_trace(trace);
            }
        });
    }
}

}  // namespace graft::detail
