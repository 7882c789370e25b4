#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <graft/blackboard.hpp>
#include <graft/detail/op.hpp>
#include <graft/event.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/result.hpp>
#include <graft/status.hpp>
#include <graft/ticket.hpp>
#include <graft/time.hpp>

namespace graft {

/// What a callback can learn about, and do to, the agent it runs for. Valid until the callback returns.
class Context {
public:
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] AgentId agent() const noexcept;
    /// Some of its calls are put off, or refused, from a callback; their comments say so.
    [[nodiscard]] WorldBase& world() const noexcept;
    /// Whether this is the node's first tick since it last finished or was halted.
    [[nodiscard]] bool is_starting() const noexcept { return starting_; }

    /// The agent's clock: the world's, less any time the agent spent paused.
    [[nodiscard]] Time time() const noexcept { return frame_.now(); }
    /// The same, in seconds.
    [[nodiscard]] double now() const noexcept { return to_seconds(frame_.now()); }
    /// The seconds that this tick covers; 0 outside a tick.
    [[nodiscard]] double dt() const noexcept { return to_seconds(frame_.dt); }

    /// One draw from the agent's own generator, in [0, 1).
    [[nodiscard]] double random() noexcept;

    [[nodiscard]] Blackboard blackboard(Scope scope = Scope::Node) const noexcept;

    /// The events visible to this node, in the order sent.
    [[nodiscard]] std::span<const Event> events() const noexcept;
    [[nodiscard]] bool has_event(Event event) const noexcept;
    /// The event is visible throughout the next tick of that agent to begin.
    Result send(AgentId agent, Event event);

    /// Runs `work` on the game's thread once the current tick, or other call into the world, is over.
    void defer(std::function<void()> work);

    /// Writes a line to the world's log, with this node's file and line.
    void log(std::string_view message) const;

    // This group is for an action that returns Outcome.

    /// The action stays running, but is not ticked again until World::wake(), or an edit of its params.
    [[nodiscard]] Outcome sleep() const noexcept { return sleep_until(detail::never); }
    /// The same, until that time on the agent's clock at the latest.
    [[nodiscard]] Outcome sleep_until(Time time) const noexcept { return Outcome{time}; }
    [[nodiscard]] Outcome sleep_for(double seconds) const noexcept;
    /// Gives a ticket with which the game can wake just this run of this action. Its earlier one goes stale.
    [[nodiscard]] Ticket ticket() noexcept;
    /// The result that came with the ticket, on the tick that follows World::wake().
    [[nodiscard]] std::optional<Status> answer() const noexcept;
    [[nodiscard]] WakeCause wake_cause() const noexcept;

    // These two are for a type with NodeTraits::lets_agent_sleep. Any other keeps its agent awake anyway.

    /// The node has changed its State, its Memory or the game, so the next tick must not be skipped.
    void stay_awake() noexcept {
        frame_.stays_awake = true;
        if (op_.is_action) {
            wake_at(Time::zero());
        }
    }
    /// The node would do something else at that time on the agent's clock. Say so on every tick until then.
    void wake_at(Time time) noexcept { frame_.wake_at(time); }

private:
    friend class DynamicParam;
    friend class NodeCall;
    friend struct detail::Access;
    Context(const detail::Op& op, detail::Frame& frame, bool starting) noexcept
        : op_(op), frame_(frame), starting_(starting) {}

    const detail::Op& op_;
    detail::Frame& frame_;
    bool starting_;
};

}  // namespace graft
