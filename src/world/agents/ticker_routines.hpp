// The part of the Ticker's routines that its loop over agents contains.
#pragma once

#include "base/exceptions.hpp"
#include "base/inlining.hpp"
#include "world/agents/ticker.hpp"

namespace graft::detail {

GRAFT_ALWAYS_INLINE void Ticker::begin_tick() {
    stays_awake = false;
    reads = 0;
    calls.count = 0;
    calls.has_leaves = false;
    next_service = never;
}

GRAFT_ALWAYS_INLINE void Ticker::end_tick() {
    if (!stays_awake || deadline != never) [[unlikely]] {
        consider_rest();
    }
}

template <bool WithServices>
GRAFT_ALWAYS_INLINE bool Ticker::repeat_calls(AgentSlot& agent, const Routine& routine) {
    reads = routine.reads;
    is_in_routine = true;
    const std::span<const RoutineCall> all = routine.calls.all();
    for (const RoutineCall& call : all) {
        if (!WithServices && call.is_service()) {
            continue;
        }
        const Instruction& node = program->code[call.position()];
        const bool is_service = WithServices && call.is_service();
        Status status = Status::Failure;
        std::exception_ptr thrown;
        GRAFT_TRY {
            status = (is_service ? node.tick : node.body)(node, *this, call.status() != Status::Running);
            if (status == (is_service ? Status::Success : call.status()) && overwrites.empty()) [[likely]] {
                continue;
            }
        }
        GRAFT_CATCH(...) {
            thrown = std::current_exception();
        }
        agent.has_routine = 0;
        catch_up_with({all.data(), &call + 1}, status, std::move(thrown));
        return false;
    }
    is_in_routine = false;
    deadline = never;
    return true;
}

GRAFT_ALWAYS_INLINE bool Ticker::follow_routine(AgentSlot& agent) {
    auto& routine = object_at<Routine>(block, program->layout.routine);
    if (now() >= routine.leaves_only_until ||
        routine.globals_version != population_.global_changes.version()) {
        return follow_routine_with_services(agent, routine);
    }
    repeat_calls<false>(agent, routine);
    return true;
}

GRAFT_ALWAYS_INLINE void Ticker::fetch_routine_ahead(const DueList::Entry* entry) const {
    if (constexpr std::ptrdiff_t lead = 8; due_.end() - entry > lead) {
        prefetch(entry[lead]->block);
        prefetch(entry[lead]->block + program->layout.routine);
    }
}

}  // namespace graft::detail
