#pragma once

#include <string>
#include <utility>
#include <vector>

#include <graft/world_options.hpp>

#include "world/agents/ticker.hpp"
#include "world/core/parallel_jobs.hpp"
#include "world/observe/subscriptions.hpp"

namespace graft::detail {

/// Keeps the log's lines about observed agents until their observers can be told.
class ObservedLog {
public:
    struct Line {
        AgentId agent;
        LogLevel level;
        std::string text;
    };

    ObservedLog(const Subscriptions& subscriptions, const Ticker& ticker, const ParallelJobs& jobs)
        : subscriptions_(subscriptions), ticker_(ticker), jobs_(jobs) {}

    /// Returns null unless that agent is observed. A null `about` means the agent whose callback is running.
    [[nodiscard]] AgentId subject(AgentId about) const {
        if (about) {
            return subscriptions_.has(about) ? about : AgentId{};
        }
        const Job* const job = jobs_.current();
        const Ticker& ticker = job != nullptr ? job->ticker : ticker_;
        return ticker.is_traced() ? ticker.host->agent_of(ticker) : AgentId{};
    }

    void add(Line line) { lines_.push_back(std::move(line)); }
    [[nodiscard]] bool is_empty() const { return lines_.empty(); }
    std::vector<Line> take() { return std::exchange(lines_, {}); }

private:
    const Subscriptions& subscriptions_;
    const Ticker& ticker_;
    const ParallelJobs& jobs_;
    std::vector<Line> lines_;
};

}  // namespace graft::detail
