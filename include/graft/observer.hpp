// Following what agents do and why, for debuggers and a game's own overlays.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <graft/event.hpp>
#include <graft/fwd.hpp>
#include <graft/outline.hpp>
#include <graft/step.hpp>
#include <graft/world.hpp>

namespace graft {

namespace detail {
struct TraceFacts {
    AgentId agent;
    Outline outline;
    Time time{};
    HaltReason halt_reason = HaltReason::Preempted;
    std::vector<Event> events{};
    std::vector<Step> steps{};
    std::vector<std::string> event_data{};
};
}  // namespace detail

/// What one agent did in one tick, or in one reset, reload or removal. It may be kept, and read from any
/// thread.
class Trace {
public:
    [[nodiscard]] AgentId agent() const noexcept { return facts_.agent; }
    /// What the steps' nodes refer to. For a reload, it is the tree as it was before.
    [[nodiscard]] const Outline& outline() const noexcept { return facts_.outline; }
    /// The time is on the world's clock.
    [[nodiscard]] Time time() const noexcept { return facts_.time; }
    /// Why its nodes were halted: `Preempted` if, and only if, it is the trace of a tick.
    [[nodiscard]] HaltReason halt_reason() const noexcept { return facts_.halt_reason; }
    /// These events were visible.
    [[nodiscard]] const std::vector<Event>& events() const noexcept { return facts_.events; }
    /// For each of events(), this has its fields as a JSON object, or nothing if it was sent without any.
    [[nodiscard]] const std::vector<std::string>& event_data() const noexcept { return facts_.event_data; }
    /// The steps are in the order in which they happened.
    [[nodiscard]] const std::vector<Step>& steps() const noexcept { return facts_.steps; }

private:
    friend struct detail::Access;
    explicit Trace(detail::TraceFacts facts) : facts_(std::move(facts)) {}

    detail::TraceFacts facts_;
};

/// Derive from it, and give it to World::add_observer(). Either may be destroyed first. Use it only on the
/// thread that uses its world; but any callback may destroy it, on any thread of a parallel tick.
///
/// Its hooks are callbacks like any other, but never run while an agent is in mid-tick: they may read and
/// write every agent, and what they ask of the world that is put off applies as soon as they return.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() { leave_world(); }

    /// Returns null unless the observer has been added to a world that still exists. It follows a world that
    /// is moved.
    [[nodiscard]] WorldBase* world() const noexcept;

    /// From now on, on_trace() tells what the agent does. That slows its ticks, and changes nothing else.
    /// Refused for a stale handle, without a world, and in a parallel tick.
    Result watch(AgentId agent);
    Result unwatch(AgentId agent);

    /// While any observer holds a world, tick() applies edits and calls before_tick(), but leaves the clock
    /// and the agents alone.
    void hold(bool holding) noexcept { is_holding_ = holding; }
    [[nodiscard]] bool is_holding() const noexcept { return is_holding_; }

    /// Runs in each tick(), after any reload. Whether the world is held is decided after it.
    virtual void before_tick(Time /*dt*/) {}
    /// Runs after each tick of an observed agent, in agent order, and after anything else that halts its
    /// nodes. An agent that sleeps through a tick, as its nodes go on running, gives none.
    virtual void on_trace(const Trace& /*trace*/) {}
    /// Runs after the traces of a tick that was not held.
    virtual void after_tick() {}

    /// Runs for each tree that a reload changed, after the traces of its halts. `kept` gives, for each node
    /// of the old outline, its index in the new one, or no_node.
    virtual void on_tree_changed(TreeId /*tree*/, std::span<const NodeIndex> /*kept*/) {}
    /// Runs for each observed agent that a reload has changed, and when a key has handed another tree to one
    /// of its SubTrees. `kept` is as above, but for the agent's own outline, which has those trees too.
    virtual void on_outline_changed(AgentId /*agent*/, std::span<const NodeIndex> /*kept*/) {}

    /// Runs after those, and for a refused reload: whenever WorldOptions::on_reload is called.
    virtual void on_reload(const ReloadReport& /*report*/) {}

    /// Runs for each line of the log that is about an observed agent, before the trace of the tick that it is
    /// from. A fault that repeats comes every time, though the log itself thins it out.
    virtual void on_log(AgentId /*agent*/, LogLevel /*level*/, std::string_view /*line*/) {}
    /// Runs after a snapshot or a world's save has replaced every agent's state, which gives no trace.
    virtual void on_restored() {}

private:
    friend class detail::WorldCore;
    void leave_world() noexcept;

    detail::WorldCore* core_ = nullptr;
    bool is_holding_ = false;
};

}  // namespace graft
