#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <graft/context.hpp>
#include <graft/detail/access.hpp>

#include "base/containers.hpp"
#include "base/features.hpp"
#include "engine/events/inbox.hpp"
#include "engine/groups/groups.hpp"
#include "engine/program/catch_up.hpp"
#include "engine/program/event_filter.hpp"
#include "engine/program/program.hpp"

namespace graft::detail {

class Attempt;
struct Execution;
class Tracer;

/// What a node has to say. All but Message are faults, which the log thins out when they repeat. Those from
/// Threw on are logged as errors.
enum class Notice : std::uint8_t {
    Message,
    DividedByZero,
    IndexOutOfRange,
    FieldOfOtherType,
    NoEntityIds,
    EventsNotKept,

    HookStillRunning,
    CannotSettle,
    Threw,
    CannotMount,
    NoSuchChild,
    CannotSleep,
    Undeclared,
    NoGroup,
    NoSuchField,
};

/// Whom an event is for.
struct Recipient {
    enum class Kind : std::uint8_t { Agent, Entity, Group, OthersInGroup, Tree };

    Kind kind;
    /// This is the handle or the id. For OthersInGroup it is the sender's handle, and for Tree a TreeIndex.
    std::uint64_t bits;
};

/// What the engine needs from the world around it.
class Host : public MemberWaker {
public:
    [[nodiscard]] virtual AgentId agent_of(const Frame& frame) const noexcept = 0;
    /// It is empty if the game has not said which entity each agent is, or if its function threw.
    [[nodiscard]] virtual std::optional<EntityId> entity_of(const Frame& frame) = 0;
    virtual void report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept = 0;
    /// Checks the fields, against the tree of the `sender` too if there is one, and then sends the event.
    virtual Result send(Recipient recipient, Event event, EventData data, const Program* sender) = 0;
    virtual Result send(Recipient recipient, Event event, std::span<const NamedValue> fields) = 0;
    virtual void write_shared(Group& group, const KeyRef& key, const void* value) = 0;
    /// Follows a write to a key of the agent's own that holds a tree.
    virtual void note_tree_write(SlotIndex slot) = 0;
    [[nodiscard]] virtual bool is_throttled(const Frame& frame) const = 0;
    virtual void write_global(const KeyRef& key, const void* value) = 0;
    /// Follows a write to a key of an agent that is_resetting_itself(), so that the reset does not wipe it.
    virtual void keep_through_reset(Execution& run, const KeyRef& key, const void* value) = 0;
    /// No number is given twice for one agent.
    [[nodiscard]] virtual std::uint64_t next_ticket_number() noexcept = 0;
    virtual void defer(std::function<void()> work) = 0;

    /// It is null unless the game has given one.
    std::shared_ptr<Profiler> profiler;
    /// The owner is the World that holds this host.
    WorldBase* owner = nullptr;

protected:
    explicit Host(std::shared_ptr<Profiler> given) : profiler(std::move(given)) {}
    ~Host() = default;
};

/// What the agent that is being ticked can read outside its block.
class AgentSurroundings final : public Surroundings {
public:
    explicit AgentSurroundings(Execution& run) : run_(run) {}

    [[nodiscard]] const NamedValue* shared_value(std::uint64_t name) override;
    [[nodiscard]] const NamedValue* event_field(std::uint64_t event, std::uint64_t field) override;
    [[nodiscard]] std::optional<EntityId> own_entity() override;

private:
    Execution& run_;
};

/// Everything about the agent being ticked or halted. Every Frame is one of these.
struct Execution : Frame {
    Execution() = default;
    Execution(const Execution&) = delete;
    Execution& operator=(const Execution&) = delete;

    /// Whether the thread had the default floating-point mode when the tick or the halt began.
    bool has_default_float_mode = false;
    HaltReason halt_reason = HaltReason::Preempted;
    const Program* program = nullptr;
    // These copies of the program's pointers save a load on every step.
    const Instruction* code = nullptr;
    const ResumePoint* resume_points = nullptr;

    Host* host = nullptr;
    Profiler* profiler = nullptr;
    /// The tracer is null unless the agent is observed.
    Tracer* tracer = nullptr;
    /// This is null unless a branch is starting while the one that it may replace still runs.
    Attempt* attempt = nullptr;
    Position diverted_to = 0;
    /// These are the calls of this tick that a routine would repeat.
    RoutineCalls calls;
    /// The first of their services is due at this time.
    Time next_service = never;
    /// It is false during a halt that comes between ticks, as for a reset or a reload.
    bool is_ticking = false;
    /// Whether only the calls of the agent's routine are being made.
    bool is_in_routine = false;
    Vector<Overwrite> overwrites;
    /// It is null unless the tick is on its way back to a call that broke the routine.
    CatchUp* catch_up = nullptr;
    /// The committed node whose recheck is running, if any.
    NodeIndex committed_node = no_node;
    /// This block is that of the last agent in which a commitment of several ticks ended, in this tick.
    const std::byte* commitment_ended_in = nullptr;
    /// It is null unless runs are being counted, and then has a count for each node.
    std::atomic<std::uint64_t>* run_counts = nullptr;
    Groups* groups = nullptr;
    AgentSurroundings surroundings{*this};
    Inbox inbox;
    /// The fields of an event are put together here, so that sending one need not allocate.
    Vector<NamedValue> outgoing_fields;
    /// A picker keeps its weights here, so that it need not allocate.
    Vector<double> weights;

    /// This block is that of the last agent whose own callback asked for its reset.
    const std::byte* resetting_block = nullptr;
    /// These events need no warning: a callback has asked for them, a tree names them, or they have had
    /// theirs.
    EventFilter known_events;

    /// Precedes any write, by a node or a callback, to a key that this agent can read.
    void notice_write(const KeyRef& key, const void* value) {
        if ((reads & key.input()) != 0) {
            notice_change(key, value);
        }
    }
    [[nodiscard]] bool is_traced() const { return has_observers && tracer != nullptr; }
    /// Calls `tell(Tracer&)` if the agent is observed. A build without observers has no such call.
    template <class Tell>
    void trace([[maybe_unused]] const Tell& tell) const {
        if constexpr (has_observers) {
            if (tracer != nullptr) [[unlikely]] {
                tell(*tracer);
            }
        }
    }
    [[nodiscard]] bool is_resetting_itself() const { return resetting_block == block; }

    [[nodiscard]] SlotIndex slot() const { return header_of(block).slot; }

    void use(const Program& next) {
        run_counts = nullptr;
        program = &next;
        code = next.code.data();
        resume_points = next.resume_points.data();
    }

private:
    void notice_change(const KeyRef& key, const void* value);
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

/// Returns the value of a key of any kind. `group` may be null.
[[nodiscard]] const void* value_of_key(const KeyRef& key, std::byte* block, const Group* group);

/// Writes a key of any kind, for the agent that is being ticked.
void store(const KeyRef& key, const void* value, Execution& run);

/// Borrows Execution::outgoing_fields for as long as it lives.
class OutgoingFields {
public:
    explicit OutgoingFields(Execution& run) : values(std::move(run.outgoing_fields)), run_(run) {}
    OutgoingFields(const OutgoingFields&) = delete;
    OutgoingFields& operator=(const OutgoingFields&) = delete;

    ~OutgoingFields() {
        values.clear();
        run_.outgoing_fields = std::move(values);
    }

    Vector<NamedValue> values;

private:
    Execution& run_;
};

}  // namespace graft::detail
