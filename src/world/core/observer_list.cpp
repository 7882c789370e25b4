#include "world/core/observer_list.hpp"

#include <algorithm>

namespace graft::detail {

void ObserverList::add(Observer& observer) {
    if (notifications_under_way_ == 0) {
        std::erase(observers_, nullptr);
    }
    observers_.push_back(&observer);
    // A destructor calls remove(), which therefore must not allocate.
    removed_.reserve(observers_.size());
}

void ObserverList::remove(const Observer& observer) {
    const std::scoped_lock lock{mutex_};
    std::ranges::replace(observers_, &observer, nullptr);
    removed_.push_back(&observer);
}

void ObserverList::unsubscribe_removed() {
    for (const Observer* observer : removed_) {
        subscriptions_.forget(observer);
    }
    removed_.clear();
}

bool ObserverList::is_any_holding() const {
    if (observers_.empty()) {
        return false;
    }
    const std::scoped_lock lock{mutex_};
    return std::ranges::any_of(
        observers_, [](const Observer* observer) { return observer != nullptr && observer->is_holding(); });
}

void ObserverList::tell_of_outline(AgentId agent, std::span<const NodeIndex> kept) {
    notify("Observer::on_outline_changed", [&](Observer& observer) {
        if (subscriptions_.has({agent, &observer})) {
            observer.on_outline_changed(agent, kept);
        }
    });
}

void ObserverList::deliver_traces(Ticker& ticker) {
    for (const ObservedLog::Line& line : log_.take()) {
        notify("Observer::on_log", [&](Observer& observer) {
            if (subscriptions_.has({line.agent, &observer})) {
                observer.on_log(line.agent, line.level, line.text);
            }
        });
    }
    log_.take();  // What those hooks themselves caused could go round for ever.
    for (const Trace& trace : ticker.take_traces()) {
        notify("Observer::on_trace", [&](Observer& observer) {
            if (subscriptions_.has({trace.agent(), &observer})) {
                observer.on_trace(trace);
            }
        });
    }
}

}  // namespace graft::detail
