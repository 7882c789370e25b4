#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <graft/blackboard.hpp>
#include <graft/detail/op.hpp>
#include <graft/event.hpp>
#include <graft/event_field.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/object_type.hpp>
#include <graft/result.hpp>
#include <graft/shared_name.hpp>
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
    /// Reads a field of one of events(), or else of the first of them that has that name. It is empty if
    /// there is no such event, and logged too if the tree declares no such field of that type.
    template <class T>
    [[nodiscard]] std::optional<T> event_field(Event event, std::string_view field) const {
        detail::Stored<T> stored{};
        return read_event_field(event, field, TypeName::of<T>(), &stored)
                   ? std::optional<T>{detail::convert<T>(stored)}
                   : std::nullopt;
    }

    /// The same for a type that is known by its name. `value` points to an object of it, which is assigned
    /// to.
    [[nodiscard]] bool read_event_field(Event event, std::string_view field, const TypeName& type,
                                        void* value) const;

    /// The name of that type. It is empty if the tree declares no such field, and nothing is logged.
    [[nodiscard]] std::string_view event_field_type(Event event, std::string_view field) const;

    /// Takes the first visible event of that name away from all nodes, and returns whether there was one.
    /// With NodeTraits::has_event_fields, it first writes the keys that this node gives for the event's
    /// fields.
    bool take_event(Event event);

    // The event is visible throughout the next tick of each agent to begin. With NodeTraits::has_event_fields
    // and no `data`, this node's params give the fields.

    Result send(AgentId agent, Event event, EventData data = {});
    /// Sends it to the agents of that entity; see World::set_entity_ids().
    Result send(EntityId entity, Event event, EventData data = {});
    /// Sends it to the other members of this agent's group.
    Result send_to_group(Event event, EventData data = {});

    // A place is one of the few that a group has of a name. An agent holds one, whichever of its nodes took
    // it, until all of those have ended. These three are for a type with NodeTraits::takes_place.

    /// Whether the agent holds a place of that name, or fewer than `count` members do.
    [[nodiscard]] bool can_take_place(SharedName name, std::uint64_t count);
    /// Takes it for this run of this node, if it can.
    [[nodiscard]] bool take_place(SharedName name, std::uint64_t count);
    /// A node that took a place loses it if its agent is moved to another group, so ask on every tick.
    [[nodiscard]] bool holds_place(SharedName name) const;

    /// Whether the group's pause of that name is going on. If so, the agent is woken when it ends.
    [[nodiscard]] bool is_group_pausing(SharedName name);
    /// Makes that pause last for `length` on the world's clock, and returns when it began on that clock.
    Time begin_group_pause(SharedName name, Time length);
    /// Changes the length of that pause, if it is still the one that began then with the `former` length.
    void resize_group_pause(SharedName name, Time began, Time former, Time length);

    /// Whether a node with NodeTraits::commits has finished a run of several ticks, earlier in this tick.
    [[nodiscard]] bool has_commitment_just_ended() const noexcept;

    /// Runs `work` on the game's thread once the current tick, or other call into the world, is over.
    void defer(std::function<void()> work);

    /// Writes a line to the world's log, with this node's file and line.
    void log(std::string_view message) const;

    /// Tells observers why this tick of the node ends as it does, in words that follow "because", such as
    /// "the door is locked". The debugger shows them in place of NodeTraits::words.
    void explain(std::string_view words) const;
    /// Whether explain() reaches anyone. Ask before building a text, and let nothing else depend on it.
    [[nodiscard]] bool is_observed() const noexcept;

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
