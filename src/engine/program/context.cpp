// The public Context, and the bindings that hooks read and write through it.
#include <utility>

#include "base/generator.hpp"
#include "engine/program/block.hpp"
#include "engine/program/execution.hpp"

namespace graft {

using detail::execution_of;

AgentId Context::agent() const noexcept {
    return execution_of(frame_).host->agent_of(frame_);
}

WorldBase& Context::world() const noexcept {
    return *execution_of(frame_).host->owner;
}

double Context::random() noexcept {
    frame_.stays_awake = true;
    return detail::draw(detail::header_of(frame_.block).generator);
}

Blackboard Context::blackboard(Scope scope) const noexcept {
    detail::Execution& run = execution_of(frame_);
    run.read_global = true;  // Nothing tells which keys the view will read.
    detail::ScopeIndex start = detail::node_of(*this).scope;
    if (scope == Scope::Tree) {
        start = run.program->keys.scopes[start].file;
    } else if (scope == Scope::Global) {
        start = detail::no_scope;
    }
    return detail::Access::blackboard(*run.host, &frame_, {}, start);
}

void Context::defer(std::function<void()> work) {
    execution_of(frame_).host->defer(std::move(work));
}

void Context::log(std::string_view message) const {
    detail::Execution& run = execution_of(frame_);
    run.host->report(run, op_.index, detail::Notice::Message, message);
}

namespace detail {

void store(const KeyRef& key, const void* value, Frame& frame) {
    Execution& run = execution_of(frame);
    run.stays_awake = true;
    if (key.global != nullptr) {
        run.host->write_global(key, value);
    } else {
        key.write(run.block, value);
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
