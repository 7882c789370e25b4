// The places of a group: who holds one, and who is next.
#include <algorithm>
#include <utility>

#include "engine/groups/groups.hpp"

namespace graft::detail {
namespace {

std::uint64_t& holders_of(Group& group, std::uint64_t name) {
    const auto found = std::ranges::find(group.places, name, &Group::Place::name);
    return (found != group.places.end() ? *found : group.places.emplace_back(Group::Place{name})).holders;
}

bool has_claim_on(std::span<const Claim> claims, std::uint64_t place) {
    return std::ranges::count(claims, place, &Claim::place) > 0;
}

}  // namespace

bool Groups::can_take_place(const Waiter& asker, std::uint64_t count) {
    const Member& member = members_[asker.slot];
    Group& group = groups_[member.group];
    if (has_claim_on(member.claims, asker.place)) {
        return true;
    }
    std::uint64_t spoken_for = holders_of(group, asker.place);
    for (const Waiter& waiter : group.queue) {
        if (waiter.place != asker.place) {
            continue;
        }
        if (waiter.slot == asker.slot || spoken_for >= count) {
            break;
        }
        spoken_for += waiter.is_throttled || asker.is_throttled ? 1 : 0;
    }
    return spoken_for < count;
}

void Groups::note_refusal(const Waiter& asker, MemberWaker& waker) {
    Member& member = members_[asker.slot];
    Group& group = groups_[member.group];
    if (std::ranges::count(member.waits, asker.place, &Wait::place) == 0 &&
        (asker.is_throttled ||
         std::ranges::find(group.queue, asker.place, &Waiter::place) != group.queue.end())) {
        enqueue(asker);
        wake_sleepers(group, waker);
    }
    for (Wait& wait : member.waits) {
        wait.has_asked = wait.has_asked || wait.place == asker.place;
    }
}

void Groups::enqueue(const Waiter& waiter) {
    of_member(waiter.slot).queue.push_back(waiter);
    members_[waiter.slot].waits.push_back({waiter.place, false});
}

void Groups::leave_queue(SlotIndex slot, std::uint64_t place, MemberWaker& waker) {
    if (std::erase_if(members_[slot].waits, [&](const Wait& wait) { return wait.place == place; }) > 0) {
        std::erase_if(of_member(slot).queue,
                      [&](const Waiter& waiter) { return waiter.slot == slot && waiter.place == place; });
        wake_sleepers(of_member(slot), waker);
    }
}

void Groups::end_turn(SlotIndex slot, MemberWaker& waker) {
    Vector<Wait>& waits = members_[slot].waits;
    for (std::size_t index = waits.size(); index-- > 0;) {
        if (!std::exchange(waits[index].has_asked, false)) {
            leave_queue(slot, waits[index].place, waker);
        }
    }
}

void Groups::add_claim(SlotIndex slot, const Claim& claim, MemberWaker& waker) {
    Vector<Claim>& claims = members_[slot].claims;
    if (!has_claim_on(claims, claim.place)) {
        ++holders_of(of_member(slot), claim.place);
        leave_queue(slot, claim.place, waker);
    }
    claims.push_back(claim);
}

void Groups::announce_claim(SlotIndex slot, NodeIndex node, MemberWaker& waker) {
    for (Claim& claim : members_[slot].claims) {
        if (claim.node == node && !std::exchange(claim.is_announced, true)) {
            wake_sleepers(of_member(slot), waker);
        }
    }
}

void Groups::drop_claim(SlotIndex slot, NodeIndex node, MemberWaker& waker) {
    Vector<Claim>& claims = members_[slot].claims;
    const auto found = std::ranges::find(claims, node, &Claim::node);
    if (found == claims.end()) {
        return;
    }
    const Claim dropped = *found;
    claims.erase(found);
    if (!has_claim_on(claims, dropped.place)) {
        --holders_of(of_member(slot), dropped.place);
    }
    if (dropped.is_announced) {
        wake_sleepers(of_member(slot), waker);
    }
}

void Groups::renumber_claims(SlotIndex slot, std::span<const NodeIndex> counterparts) {
    for (Claim& claim : members_[slot].claims) {
        claim.node = counterparts[claim.node];
    }
}

}  // namespace graft::detail
