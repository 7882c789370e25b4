#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <graft/context.hpp>
#include <graft/detail/access.hpp>

#include "engine/program/event_filter.hpp"
#include "engine/program/program.hpp"

namespace graft::detail {

class Attempt;
struct Execution;
class Tracer;

/// What a node has to say. All but Message are faults, which the log thins out when they repeat. Those from
/// Threw on are mistakes in the game's code.
enum class Notice : std::uint8_t {
    Message,
    DividedByZero,
    HookStillRunning,
    CannotSettle,
    Threw,
    NoSuchChild,
    CannotSleep,
    Undeclared,
};

/// What the engine needs from the world around it.
class Host {
public:
    [[nodiscard]] virtual AgentId agent_of(const Frame& frame) const noexcept = 0;
    virtual void report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept = 0;
    virtual Result send(AgentId agent, Event event) = 0;
    virtual void write_global(const KeyRef& key, const void* value) = 0;
    /// Follows a write to a key of an agent that is_resetting_itself(), so that the reset does not wipe it.
    virtual void keep_through_reset(Execution& run, const KeyRef& key, const void* value) = 0;
    /// No number is given twice for one agent.
    [[nodiscard]] virtual std::uint64_t next_ticket_number() noexcept = 0;
    virtual void defer(std::function<void()> work) = 0;

    /// The owner is the World that holds this host.
    WorldBase* owner = nullptr;

protected:
    ~Host() = default;
};

/// Everything about the agent being ticked or halted. Every Frame is one of these.
struct Execution : Frame {
    /// Whether the thread had the default floating-point mode when the tick or the halt began.
    bool has_default_float_mode = false;
    HaltReason halt_reason = HaltReason::Preempted;
    std::span<const Event> events;

    const Program* program = nullptr;
    // These copies of the program's pointers save a load on every step.
    const Instruction* code = nullptr;
    const ResumePoint* resume_points = nullptr;

    Host* host = nullptr;
    /// The tracer is null unless the agent is observed.
    Tracer* tracer = nullptr;
    /// This is null unless a branch is starting while the one that it may replace still runs.
    Attempt* attempt = nullptr;
    Position diverted_to = 0;
    /// A picker keeps its weights here, so that it need not allocate.
    std::vector<double> weights;

    /// This block is that of the last agent whose own callback asked for its reset.
    const std::byte* resetting_block = nullptr;
    /// These events need no warning: a callback has asked for them, a tree names them, or they have had
    /// theirs.
    EventFilter known_events;

    [[nodiscard]] bool is_resetting_itself() const { return resetting_block == block; }

    void use(const Program& next) {
        program = &next;
        code = next.code.data();
        resume_points = next.resume_points.data();
    }
};

[[nodiscard]] inline Execution& execution_of(Frame& frame) {
    return static_cast<Execution&>(frame);
}

[[nodiscard]] inline Execution& execution_of(const Context& context) {
    return execution_of(Access::frame(context));
}

[[nodiscard]] inline const Instruction& instruction_of(const Op& op) {
    return static_cast<const Instruction&>(op);
}

[[nodiscard]] inline const Node& node_of(const Context& context) {
    return execution_of(context).program->nodes[Access::op(context).index];
}

/// Shows other events, or none, for as long as it lives.
class VisibleEvents {
public:
    VisibleEvents(Execution& run, std::span<const Event> events) : run_(run), before_(run.events) {
        run.events = events;
    }
    VisibleEvents(const VisibleEvents&) = delete;
    VisibleEvents& operator=(const VisibleEvents&) = delete;
    ~VisibleEvents() { run_.events = before_; }

private:
    Execution& run_;
    std::span<const Event> before_;
};

}  // namespace graft::detail
