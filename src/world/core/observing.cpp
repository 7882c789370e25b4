// The calls that add observers and choose the agents that they observe.
#include "world/core/world_core.hpp"

namespace graft::detail {

Result WorldCore::add_observer(Observer& observer) {
    if (!has_observers) {
        return refuse(Error::Unsupported, "add_observer", {}, "a shipping build has no observers");
    }
    if (const Result admitted = admit(Call::ChangeObservers, "add_observer"); !admitted) {
        return admitted;
    }
    if (observer.core_ != this) {
        if (observer.core_ != nullptr) {
            if (const Result left = observer.core_->remove_observer(observer); !left) {
                return left;
            }
        }
        world_.observers.add(observer);
        observer.core_ = this;
    }
    return {};
}

Result WorldCore::remove_observer(Observer& observer) {
    if (const Result admitted = admit(Call::ChangeObservers, "remove_observer"); !admitted) {
        return admitted;
    }
    if (observer.core_ == this) {
        forget_observer(observer);
        observer.core_ = nullptr;
    }
    return {};
}

void WorldCore::forget_observer(const Observer& observer) {
    world_.observers.remove(observer);
    if (rule_for(Call::Unsubscribe).is(CallTiming::Now)) {
        world_.observers.unsubscribe_removed();
    }
}

void WorldCore::remove_observers() {
    for (Observer* observer : world_.observers.entries()) {
        if (observer != nullptr) {
            remove_observer(*observer);
        }
    }
}

Result WorldCore::watch(AgentId id, Observer& observer) {
    if (const Result admitted = admit(Call::Outline, "watch"); !admitted) {
        return admitted;
    }
    const Agent agent = find(id, "watch");
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    world_.subscriptions.prepare(agent.slot().tree);
    world_.subscriptions.add({id, &observer});
    notice_change_to(agent);
    return {};
}

Result WorldCore::unwatch(AgentId id, Observer& observer) {
    if (const Result admitted = admit(Call::ChangeObservers, "unwatch"); !admitted) {
        return admitted;
    }
    world_.subscriptions.remove({id, &observer});
    return {};
}

bool WorldCore::is_held() const {
    return world_.observers.is_any_holding();
}

Outline WorldCore::outline(TreeId tree) {
    if (!admit(Call::Outline, "outline")) {
        return {};
    }
    const std::optional<TreeIndex> index = find(tree, "outline");
    return index ? world_.subscriptions.outline(*index) : Outline{};
}

Outline WorldCore::outline(AgentId id) {
    const Agent agent = admit(Call::Outline, "outline_of") ? find(id, "outline_of") : Agent{};
    return agent ? world_.subscriptions.outline(agent.slot().tree) : Outline{};
}

Result WorldCore::count_runs(bool is_counting) {
    const Result admitted = admit(Call::WhileIdle, "count_runs");
    if (admitted) {
        world_.run_counts.restart(is_counting);
        world_.update_tree_pools();
        world_.population.wake_all();  // So that what each keeps testing counts.
    }
    return admitted;
}

void WorldCore::prepare_tracing() {
    for (const Subscription& subscription : world_.subscriptions.all()) {
        if (const Agent agent = world_.population.agents.find(subscription.agent)) {
            world_.subscriptions.prepare(agent.slot().tree);
        }
    }
}

}  // namespace graft::detail
