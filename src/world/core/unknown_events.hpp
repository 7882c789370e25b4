#pragma once

#include <cstddef>
#include <string>

#include "world/agents/ticker.hpp"
#include "world/core/parallel_jobs.hpp"
#include "world/core/reporter.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

/// Warns, once for each name, of an event that no loaded tree listens for and no callback has asked for.
class UnknownEvents {
public:
    UnknownEvents(const TreeLibrary& library, Ticker& ticker, ParallelJobs& jobs, Reporter& reporter)
        : library_(library), ticker_(ticker), jobs_(jobs), reporter_(reporter) {}

    /// Judges the events that the last tick dropped unread.
    void warn();
    /// Whether the event needs no warning, or has had it.
    [[nodiscard]] bool has_judged(Event event) const;
    /// An edit may have renamed any event, so all are judged afresh.
    void forget();

private:
    template <class Visit>
    void for_each_ticker(const Visit& visit) const {
        visit(ticker_);
        jobs_.for_each_ticker(visit);
    }
    [[nodiscard]] bool is_known(Event event) const;
    [[nodiscard]] std::string describe(const Ticker::UnreadEvent& unread) const;

    const TreeLibrary& library_;
    Ticker& ticker_;
    ParallelJobs& jobs_;
    Reporter& reporter_;
    std::size_t warnings_ = 0;
};

}  // namespace graft::detail
