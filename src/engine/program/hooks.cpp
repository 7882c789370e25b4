#include "engine/program/hooks.hpp"

#include <utility>
#include <vector>

#include <graft/detail/lifecycle.hpp>

#include "base/exceptions.hpp"
#include "engine/program/engine.hpp"

namespace graft {

const DynamicParam& NodeView::param(std::size_t index) const noexcept {
    static const DynamicParam not_given;
    const auto* params = is_struct_ ? nullptr : static_cast<const detail::Vector<DynamicParam>*>(object_);
    return params != nullptr && index < params->size() ? (*params)[index] : not_given;
}

std::size_t NodeView::param_count() const noexcept {
    return is_struct_ || object_ == nullptr
               ? 0
               : static_cast<const detail::Vector<DynamicParam>*>(object_)->size();
}

NodeCall::NodeCall(const NodeDefinition& definition, Context& context, void* state) noexcept
    : NodeView(definition.user, context.op_.node, detail::is_struct_type(definition)),
      definition_(definition),
      context_(context),
      state_(state) {}

const void* NodeCall::entity() const noexcept {
    return context_.frame_.block + detail::entity_offset;
}

void* NodeCall::memory() const noexcept {
    return definition_.memory_type ? context_.frame_.block + context_.op_.memory : nullptr;
}

Children NodeCall::children() const noexcept {
    return detail::Access::children(context_.op_, context_.frame_);
}

namespace detail {
namespace {

/// A NodeCall, with the Context that it refers to.
struct HookCall {
    HookCall(Execution& run, const Op& op, bool starting, bool has_state = true)
        : type(*run.program->nodes[op.index].type),
          context(Access::context(op, run, starting)),
          call(Access::make<NodeCall>(
              type, context, has_state && type.state.ops != nullptr ? run.block + op.state : nullptr)) {}

    const NodeType& type;
    Context context;
    NodeCall call;
};

void begin_run(HookCall& hook, Execution& run) {
    if (hook.type.state.ops != nullptr) {
        run.is_making_state = true;
        hook.type.state.ops->construct(hook.call.state());
        run.is_making_state = false;
    }
    if (hook.type.start != nullptr) {
        hook.type.start(hook.call);
    }
}

void call_halt(Execution& run, const Instruction& instruction, HaltReason reason) noexcept {
    run.stays_awake = true;
    if (HookCall hook{run, instruction, false}; hook.type.halt != nullptr) {
        logging_throws(run, instruction.index, [&] { hook.type.halt(hook.call, reason); });
    }
}

/// `after_hook` runs while the State still exists.
template <class AfterHook>
void call_end(Execution& run, const Instruction& instruction, Ending ending,
              const AfterHook& after_hook) noexcept {
    HookCall hook{run, instruction, false};
    if (hook.type.end != nullptr) {
        run.stays_awake = true;
        logging_throws(run, instruction.index, [&] { hook.type.end(hook.call, ending); });
        after_hook();
    }
    if (!hook.type.traits.takes_place.empty()) {
        run.groups->drop_claim(run.slot(), instruction.index, *run.host);
    }
    if (hook.type.state.ops != nullptr) {
        hook.type.state.ops->destroy(hook.call.state());
    }
}

const Instruction& instruction_for(const Execution& run, NodeIndex node) {
    return run.code[run.program->nodes[node].position];
}

}  // namespace

Status tick_plain(const Op& op, Frame& frame, bool starting) {
    Execution& run = execution_of(frame);
    if (op.can_sleep && !begin_sleeper_tick(op, frame, starting)) {
        return Status::Running;
    }
    HookCall hook{run, op, starting};
    run.stays_awake = run.stays_awake || op.wakefulness == Wakefulness::Awake;
    if (starting) {
        begin_run(hook, run);
    }
    const Outcome outcome = hook.type.tick(hook.call);
    if (op.can_sleep) {
        return note_outcome(op, frame, outcome);
    }
    const bool can_run =
        hook.type.kind != NodeKind::Condition && hook.type.kind != NodeKind::Service && !hook.type.is_instant;
    if (outcome.status() == Status::Running && !can_run) {
        return Status::Failure;
    }
    return hook.type.kind == NodeKind::Service ? Status::Success : outcome.status();
}

void start_node(Execution& run, NodeIndex node) noexcept {
    HookCall hook{run, instruction_for(run, node), true};
    logging_throws(run, node, [&] { begin_run(hook, run); });
    run.is_making_state = false;
}

void end_node(Execution& run, NodeIndex node) noexcept {
    call_halt(run, instruction_for(run, node), run.halt_reason);
    call_end(run, instruction_for(run, node), Ending{run.halt_reason}, [] {});
}

void halt_node(Execution& run, const Instruction& instruction, HaltReason reason) noexcept {
    halt_children(run, instruction);
    call_halt(run, instruction, reason);
    halt_children(run, instruction);  // The hook may have started one.
    if (instruction.needs_ending) {
        end_run(run, instruction, Ending{reason});
    }
}

void end_run(Execution& run, const Instruction& instruction, Ending ending) noexcept {
    call_end(run, instruction, ending, [&] { halt_children(run, instruction); });
}

bool refuses_child(Execution& run, const Node& decorator) noexcept {
    if (decorator.type->refuses == nullptr) {
        return false;
    }
    const Instruction& instruction = run.code[decorator.position];
    // The node is not running, so it has no children that the hook could steer.
    Instruction childless = instruction;
    childless.branch_count = 0;
    run.stays_awake = run.stays_awake || !instruction.is_quiet();
    HookCall hook{run, childless, true, false};
    bool refuses = true;
    logging_throws(run, instruction.index, [&] { refuses = hook.type.refuses(hook.call); });
    return refuses;
}

}  // namespace detail
}  // namespace graft
