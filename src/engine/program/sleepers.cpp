#include "engine/program/sleepers.hpp"

#include <algorithm>

#include "engine/program/engine.hpp"

namespace graft {

namespace detail {

namespace {

template <class Visit>
void for_each_sleep(const Program& program, std::byte* block, const Visit& visit) {
    for_each_running(program, block, [&](NodeIndex index) {
        if (const Node& node = program.nodes[index]; node.type->can_sleep) {
            visit(sleep_of(node, block));
        }
    });
}

void add_cause(Sleep& sleep, WakeCause cause) {
    sleep.cause = std::max(sleep.cause, cause);
}

}  // namespace

void wake_untimed(const Program& program, std::byte* block, std::uint64_t asked_at) {
    for_each_sleep(program, block, [&](Sleep& sleep) {
        if (sleep.wake_time == never && sleep.began <= asked_at) {
            add_cause(sleep, WakeCause::Wake);
        }
    });
}

Sleep* find_sleep(const Program& program, std::byte* block, std::uint64_t ticket) {
    Sleep* found = nullptr;
    for_each_sleep(program, block, [&](Sleep& sleep) { found = sleep.ticket == ticket ? &sleep : found; });
    return ticket != 0 ? found : nullptr;
}

void wake_after_load(const Program& program, std::byte* block) {
    for_each_sleep(program, block, [](Sleep& sleep) {
        if (sleep.ticket != 0 || sleep.wake_time == never) {
            add_cause(sleep, WakeCause::Load);
        }
    });
}

void wake_after_edit(Sleep& sleep) {
    if (sleep.wake_time != Time::zero()) {
        add_cause(sleep, WakeCause::Edit);
    }
}

void halt_for_lost_request(const Op& op, Frame& frame) noexcept {
    halt_node(execution_of(frame), instruction_of(op), HaltReason::Load);
}

}  // namespace detail

Outcome Context::sleep_for(double seconds) const noexcept {
    return sleep_until(time() + to_time(seconds));
}

Ticket Context::ticket() noexcept {
    detail::Execution& run = detail::execution_of(frame_);
    if (!op_.can_sleep) {
        run.host->report(run, op_.index, detail::Notice::CannotSleep,
                         "asked for a ticket, which needs an action whose tick returns graft::Outcome");
        return {};
    }
    sleep_of(op_, frame_).ticket = run.host->next_ticket_number();
    return {agent(), sleep_of(op_, frame_).ticket};
}

std::optional<Status> Context::answer() const noexcept {
    return op_.can_sleep ? sleep_of(op_, frame_).answer : std::nullopt;
}

WakeCause Context::wake_cause() const noexcept {
    if (!op_.can_sleep) {
        return WakeCause::None;
    }
    const detail::Sleep& sleep = sleep_of(op_, frame_);
    const bool is_time = sleep.wake_time != Time::zero() && sleep.wake_time <= time();
    return std::max(sleep.cause, is_time ? WakeCause::Alarm : WakeCause::None);
}

}  // namespace graft
