#include <graft/observer.hpp>

#include "world/api/entry.hpp"

namespace graft {

void Observer::leave_world() noexcept {
    if (core_ != nullptr) {
        core_->forget_observer(*this);
    }
}

WorldBase* Observer::world() const noexcept {
    return core_ != nullptr ? core_->owner : nullptr;
}

Result Observer::watch(AgentId agent) {
    return core_ != nullptr ? detail::WorldEntry(*core_)->watch(agent, *this) : Result{Error::StaleAgent};
}

Result Observer::unwatch(AgentId agent) {
    return core_ != nullptr ? core_->unwatch(agent, *this) : Result{};
}

}  // namespace graft
