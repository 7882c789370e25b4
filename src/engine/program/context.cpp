// The public Context, and the bindings that hooks read and write through it.
#include <utility>

#include <graft/dynamic_param.hpp>

#include "base/generator.hpp"
#include "engine/program/block.hpp"
#include "engine/program/execution.hpp"
#include "engine/program/tracer.hpp"

namespace graft {

using detail::execution_of;

AgentId Context::agent() const noexcept {
    return execution_of(frame_).host->agent_of(frame_);
}

WorldBase& Context::world() const noexcept {
    return *execution_of(frame_).host->owner;
}

double Context::random() noexcept {
    frame_.stays_awake = frame_.stays_awake || op_.is_quiet();
    return detail::draw(detail::header_of(frame_.block).generator);
}

Blackboard Context::blackboard(Scope scope) const noexcept {
    detail::Execution& run = execution_of(frame_);
    if (op_.is_quiet()) {
        run.reads = ~detail::Inputs{0};  // Nothing tells which keys the view will read.
    }
    detail::ScopeIndex start = detail::node_of(*this).scope;
    if (scope == Scope::Tree) {
        start = run.program->keys.scopes[start].file;
    } else if (scope == Scope::Global) {
        start = detail::no_scope;
    } else if (scope == Scope::Group) {
        start = detail::group_scope;
    }
    return detail::Access::blackboard(*run.host, &frame_, {}, start);
}

bool Context::has_commitment_just_ended() const noexcept {
    return execution_of(frame_).commitment_ended_in == frame_.block;
}

DynamicValue DynamicParam::peek(const Context& context) const {
    std::uint64_t& generator = detail::header_of(context.frame_.block).generator;
    const std::uint64_t before = generator;
    const DynamicValue value = get(context);
    generator = before;
    return value;
}

void DynamicParam::keep(Context& context, const void* value) const {
    if (kept_ != nullptr) {
        kept_->write(context.frame_.block, value);
        context.frame_.stays_awake = true;
    }
}

DynamicValue DynamicParam::kept(const Context& context) const {
    DynamicValue value;
    if (kept_ != nullptr && kept_->is_written(context.frame_.block)) {
        value.type_ = kept_->type;
        value.is_small_ = detail::fits_scalar(kept_->type->id.kind);
        value.value_ = detail::scalar_of(kept_->address(context.frame_.block), kept_->type->id.kind);
    }
    return value;
}

void Context::defer(std::function<void()> work) {
    execution_of(frame_).host->defer(std::move(work));
}

void Context::log(std::string_view message) const {
    detail::Execution& run = execution_of(frame_);
    run.host->report(run, op_.index, detail::Notice::Message, message);
}

void Context::explain(std::string_view words) const {
    execution_of(frame_).trace([&](detail::Tracer& tracer) { tracer.explain(op_.index, words); });
}

bool Context::is_observed() const noexcept {
    return execution_of(frame_).is_traced();
}

namespace detail {

void store(const KeyRef& key, const void* value, const Op& op, Frame& frame) {
    frame.stays_awake = frame.stays_awake || op.is_quiet();
    store(key, value, execution_of(frame));
}

void store(const KeyRef& key, const void* value, Execution& run) {
    if (key.global == nullptr) {
        run.notice_write(key, value);
        key.write(run.block, value);
        if (key.holds_tree()) [[unlikely]] {
            run.host->note_tree_write(run.slot());
        }
    } else if (key.shared_name != 0) {
        run.host->write_shared(run.groups->of_member(run.slot()), key, value);
    } else {
        run.host->write_global(key, value);
    }
}

void report_undeclared(const Op& op, Frame& frame) {
    Execution& run = execution_of(frame);
    run.host->report(run, op.index, Notice::Undeclared,
                     "used a Param or an Output that no file can give; declare it with .param() or .output() "
                     "where the type is registered");
}

}  // namespace detail

}  // namespace graft
