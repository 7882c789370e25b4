#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/inlining.hpp"

namespace graft::detail {

class ParallelJobs;

/// What a world is doing when a call arrives.
enum class Phase : std::uint8_t {
    Callback,  ///< A function of the game's may be on the stack.
    OnReload,  ///< The game is being told of a reload.
    Halting,   ///< A reload is halting the nodes that it drops.
    Moving,    ///< A reload is moving blocks to their new layouts, so none can be read.
    Saving,    ///< State is being written out or read in; `serialize` and `reloaded` may run.
    Parallel,  ///< The jobs of a parallel tick are running.
    Idle,
};

/// The calls into a world, grouped by the rule that they follow.
enum class Call : std::uint8_t {
    Tick,
    WhileIdle,  ///< No callback may make these, which include saving and unloading.
    Load,
    ProvideText,  ///< load_text() stores a text, and then loads it.
    EditText,     ///< load_text() changes a file that is in use.
    Reload,
    Spawn,
    ChangeAgent,  ///< Removing, resetting, pausing, waking, a spawned agent's activation, and so on.
    Unschedule,   ///< An agent that is to be removed stops getting ticks.
    Inspect,      ///< Reading or writing an agent's keys, and asking what it runs.
    Send,
    Publish,  ///< A broadcast, a write to a global, or a line for the log.
    ReadGlobal,
    ChangeObservers,
    Unsubscribe,  ///< An observer that was destroyed stops following its agents.
    Outline,      ///< Also Observer::watch(), which needs the outline.
};

enum class CallTiming : std::uint8_t {
    Now,
    Deferred,  ///< The call applies when the outermost call ends.
    NextTick,  ///< The call applies at the start of the next tick.
    Held,      ///< The call waits for the end of the parallel tick.
    Refused,
};

struct CallRule {
    CallTiming timing;
    /// The reason for a refusal. If it is empty, the message of Error::Busy will do.
    std::string_view refusal{};

    [[nodiscard]] bool is(CallTiming wanted) const { return timing == wanted; }
};

/// Knows what a world is doing, and says when each call applies: at once if the world is idle, and otherwise
/// by the table in call_gate.cpp.
class CallGate {
public:
    /// Keeps the world in a phase for as long as it lives.
    class Scope {
    public:
        Scope(CallGate& gate, Phase phase) : gate_(gate), before_(std::exchange(gate.phase_, phase)) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { gate_.phase_ = before_; }

    private:
        CallGate& gate_;
        Phase before_;
    };

    explicit CallGate(const ParallelJobs& jobs) : jobs_(jobs) {}

    /// `block` is that of the agent which the call concerns, if any.
    [[nodiscard]] GRAFT_ALWAYS_INLINE CallRule rule(Call call, const void* block = nullptr) const {
        return phase_ == Phase::Idle ? CallRule{CallTiming::Now} : rule_while_busy(call, block);
    }

private:
    [[nodiscard]] CallRule rule_while_busy(Call call, const void* block) const;

    const ParallelJobs& jobs_;
    Phase phase_ = Phase::Idle;
};

}  // namespace graft::detail
