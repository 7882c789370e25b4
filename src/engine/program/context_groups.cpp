// The part of the public Context that takes a group's places, and begins its pauses.
#include <algorithm>

#include <graft/context.hpp>

#include "base/clock.hpp"
#include "engine/program/execution.hpp"

namespace graft {

namespace detail {
namespace {

/// Returns null, and logs the mistake, if the node's type has not declared that it needs a group.
Group* group_for(const Op& op, Execution& run, const std::string& trait, std::string_view trait_name) {
    run.reads |= group_input;
    Group* const group = trait.empty() ? nullptr : run.groups->of(run.slot());
    if (group == nullptr) {
        run.host->report(
            run, op.index, Notice::NoGroup,
            "used its group without the trait " + std::string{trait_name} + ", or without that param");
    }
    return group;
}

Group* group_for_place(const Op& op, Execution& run) {
    return group_for(op, run, run.program->nodes[op.index].type->traits.takes_place, "takes_place");
}

Group* group_for_pause(const Op& op, Execution& run) {
    return group_for(op, run, run.program->nodes[op.index].type->traits.group_pause, "group_pause");
}

const GroupPause* find_pause(const Group* group, SharedName name) {
    if (group == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(group->pauses, name.hash(), &GroupPause::name);
    return found != group->pauses.end() ? &*found : nullptr;
}

}  // namespace
}  // namespace detail

bool Context::can_take_place(SharedName name, std::uint64_t count) {
    detail::Execution& run = detail::execution_of(frame_);
    if (detail::group_for_place(op_, run) == nullptr) {
        return false;
    }
    const detail::Waiter asker{run.slot(), name.hash(), run.host->is_throttled(run)};
    const bool can_take = run.groups->can_take_place(asker, count);
    // An exit branch that runs outside a tick will not come back for the place.
    if (!can_take && run.is_ticking) {
        run.groups->note_refusal(asker, *run.host);
    }
    return can_take;
}

bool Context::take_place(SharedName name, std::uint64_t count) {
    detail::Execution& run = detail::execution_of(frame_);
    if (holds_place(name)) {
        return true;
    }
    if (!can_take_place(name, count)) {
        return false;
    }
    // An edit may have given the node another name.
    run.groups->drop_claim(run.slot(), op_.index, *run.host);
    run.groups->add_claim(run.slot(), {op_.index, name.hash()}, *run.host);
    return true;
}

bool Context::holds_place(SharedName name) const {
    const detail::Execution& run = detail::execution_of(frame_);
    const auto is_its_own = [&](const detail::Claim& claim) {
        return claim.node == op_.index && claim.place == name.hash();
    };
    return run.groups->of(run.slot()) != nullptr &&
           std::ranges::any_of(run.groups->claims(run.slot()), is_its_own);
}

bool Context::is_group_pausing(SharedName name) {
    detail::Execution& run = detail::execution_of(frame_);
    const detail::GroupPause* const pause = detail::find_pause(detail::group_for_pause(op_, run), name);
    const Time left = pause != nullptr ? pause->began + pause->length - run.world_time : Time{};
    if (left > Time::zero()) {
        wake_at(time() + left);
    }
    return left > Time::zero();
}

Time Context::begin_group_pause(SharedName name, Time length) {
    detail::Execution& run = detail::execution_of(frame_);
    if (detail::Group* group = detail::group_for_pause(op_, run)) {
        run.groups->set_pause(*group,
                              {name.hash(), run.world_time, std::clamp(length, Time{}, detail::longest_time)},
                              *run.host);
        run.stays_awake = true;
    }
    return run.world_time;
}

void Context::resize_group_pause(SharedName name, Time began, Time former, Time length) {
    detail::Execution& run = detail::execution_of(frame_);
    detail::Group* const group = detail::group_for_pause(op_, run);
    length = std::clamp(length, Time{}, detail::longest_time);
    if (const detail::GroupPause* pause = detail::find_pause(group, name);
        pause != nullptr && pause->began == began && pause->length == former) {
        run.groups->set_pause(*group, {name.hash(), began, length}, *run.host);
        run.stays_awake = true;
    }
}

}  // namespace graft
