#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <graft/result.hpp>
#include <graft/world_options.hpp>

#include "base/exceptions.hpp"
#include "engine/program/execution.hpp"
#include "world/core/call_gate.hpp"
#include "world/core/fault_counter.hpp"
#include "world/core/log.hpp"
#include "world/core/observed_log.hpp"
#include "world/core/parallel_jobs.hpp"

namespace graft::detail {

/// Words what happens in a world for its log. In a parallel tick, each line waits in its job.
class Reporter {
public:
    Reporter(const WorldOptions& options, const CallGate& gate, const ParallelJobs& jobs,
             ObservedLog& observed)
        : log_(options), gate_(gate), jobs_(jobs), observed_(observed) {}

    // Observers of the agent that a line is `about` get it too. By default, that is the agent whose callback
    // is running, if any.

    void write(LogLevel level, std::string line, AgentId about = {});

    /// Writes `describe()`, unless the fault named by `key` has been repeating.
    template <class Describe>
    void write_fault(LogLevel level, std::uint64_t key, const Describe& describe,
                     AgentId about = {}) noexcept {
        if (const AgentId agent = observed_.subject(about)) {
            tell_observers({agent, level, describe()});
        }
        const CallRule rule = gate_.rule(Call::Publish);
        if (rule.is(CallTiming::Held)) {
            hold_fault(level, key, describe());
        } else if (const std::uint64_t count = rule.is(CallTiming::Now) ? faults_.count(key) : 0; count > 0) {
            log_.write(level, with_count(describe(), count));
        }
    }
    /// After an edit, a fault that is still there is news again.
    void forget_faults() { faults_.clear(); }

    /// Logs a call that is refused. `subject` tells one such mistake from another.
    Result refuse(Error error, std::string_view call, std::string_view subject = {},
                  std::string_view detail = {}, AgentId about = {});
    /// `subject` tells one such fault of the node from another.
    void report_node(const Node& node, AgentId agent, Notice notice, std::string_view text,
                     std::string_view subject = {});

    /// Runs a function of the game's, and logs what it throws.
    template <class Callback>
    void call_game(std::string_view name, const Callback& callback) {
        GRAFT_TRY {
            callback();
        }
        GRAFT_CATCH(...) {
            write_fault(LogLevel::Error, name_hash(name),
                        [&] { return std::string{name} + " threw: " + current_exception_text(); });
        }
    }

private:
    void tell_observers(ObservedLog::Line line);
    void hold_fault(LogLevel level, std::uint64_t key, std::string line);
    [[nodiscard]] static std::string with_count(const std::string& line, std::uint64_t count);

    Log log_;
    FaultCounter faults_;
    const CallGate& gate_;
    const ParallelJobs& jobs_;
    ObservedLog& observed_;
};

}  // namespace graft::detail
