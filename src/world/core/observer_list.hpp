#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <graft/observer.hpp>

#include "base/containers.hpp"
#include "base/threads.hpp"
#include "world/agents/ticker.hpp"
#include "world/core/reporter.hpp"
#include "world/observe/subscriptions.hpp"

namespace graft::detail {

/// A world's observers, in the order in which they were added. Their hooks may add and remove observers.
class ObserverList {
public:
    ObserverList(Subscriptions& subscriptions, Reporter& reporter, ObservedLog& log)
        : subscriptions_(subscriptions), reporter_(reporter), log_(log) {}

    void add(Observer& observer);
    /// Any thread of a parallel tick may call this. The observer's subscriptions last until
    /// unsubscribe_removed(), which must come before the next add() or notify().
    void remove(const Observer& observer);
    void unsubscribe_removed();
    /// An entry is null where an observer was removed.
    [[nodiscard]] const Vector<Observer*>& entries() const { return observers_; }
    [[nodiscard]] bool is_any_holding() const;

    /// Calls `tell(Observer&)` for each observer.
    template <class Tell>
    void notify(std::string_view hook, const Tell& tell) {
        ++notifications_under_way_;
        // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
        for (std::size_t index = 0; index < observers_.size(); ++index) {
            if (Observer* observer = observers_[index]) {
                reporter_.call_game(hook, [&] { tell(*observer); });
            }
        }
        --notifications_under_way_;
    }
    /// Hands the log's lines, then the ticker's traces, to the observers of their agents.
    void deliver_traces(Ticker& ticker);
    /// Calls Observer::on_outline_changed() for the agent's observers.
    void tell_of_outline(AgentId agent, std::span<const NodeIndex> kept);

private:
    Subscriptions& subscriptions_;
    Reporter& reporter_;
    ObservedLog& log_;
    Vector<Observer*> observers_;
    /// These may have been destroyed, so they serve only as addresses.
    Vector<const Observer*> removed_;
    /// The mutex guards both lists against the jobs of a parallel tick.
    mutable Mutex mutex_;
    std::size_t notifications_under_way_ = 0;
};

}  // namespace graft::detail
