// A world's observers: what they are told, and when.
#include <algorithm>
#include <utility>

#include "world/core/world_core.hpp"

namespace graft::detail {

Result WorldCore::add_observer(Observer& observer) {
    if (phase_ == Phase::Parallel) {
        return refuse(Error::Busy, "add_observer");
    }
    if (observer.core_ != this) {
        if (observer.core_ != nullptr) {
            observer.core_->remove_observer(observer);
        }
        if (phase_ == Phase::Idle) {
            std::erase(observers_, nullptr);
        }
        observers_.push_back(&observer);
        observer.core_ = this;
    }
    return {};
}

Result WorldCore::remove_observer(Observer& observer) {
    if (phase_ == Phase::Parallel) {
        return refuse(Error::Busy, "remove_observer");
    }
    if (observer.core_ == this) {
        std::ranges::replace(observers_, &observer, nullptr);
        watches_.forget(observer);
        observer.core_ = nullptr;
    }
    return {};
}

void WorldCore::remove_observers() {
    for (Observer* observer : observers_) {
        if (observer != nullptr) {
            remove_observer(*observer);
        }
    }
}

Result WorldCore::watch(AgentId id, Observer& observer) {
    if (phase_ == Phase::Parallel || phase_ == Phase::Moving) {
        return refuse(Error::Busy, "watch");
    }
    const Agent agent = find(id, "watch");
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    watches_.prepare(agent.slot().tree);
    watches_.add({id, &observer});
    notice_change_to(agent);
    return {};
}

Result WorldCore::unwatch(AgentId id, Observer& observer) {
    if (phase_ == Phase::Parallel) {
        return refuse(Error::Busy, "unwatch");
    }
    watches_.remove({id, &observer});
    return {};
}

bool WorldCore::is_held() const {
    return std::ranges::any_of(
        observers_, [](const Observer* observer) { return observer != nullptr && observer->is_holding(); });
}

Outline WorldCore::outline(TreeId tree) {
    if (phase_ == Phase::Parallel || phase_ == Phase::Moving) {
        refuse(Error::Busy, "outline");
        return {};
    }
    const std::optional<TreeIndex> index = find(tree, "outline");
    return index ? watches_.outline(*index) : Outline{};
}

void WorldCore::prepare_tracing() {
    for (const Subscriptions::Watch& watch : watches_.all()) {
        if (const Agent agent = population_.agents.find(watch.agent)) {
            watches_.prepare(agent.slot().tree);
        }
    }
}

void WorldCore::deliver_traces() {
    for (const Trace& trace : ticker_.take_traces()) {
        tell_observers("Observer::on_trace", [&](Observer& observer) {
            if (watches_.has({trace.agent(), &observer})) {
                observer.on_trace(trace);
            }
        });
    }
}

}  // namespace graft::detail
