#include "engine/groups/groups.hpp"

#include <algorithm>
#include <utility>

namespace graft::detail {

const Group* Groups::find(GroupId id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? &groups_[found->second] : nullptr;
}

std::uint32_t Groups::add_group(GroupId id) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) {
        return found->second;
    }
    if (free_groups_.empty()) {
        free_groups_.push_back(static_cast<std::uint32_t>(groups_.size()));
        groups_.emplace_back();
    }
    const std::uint32_t index = free_groups_.back();
    free_groups_.pop_back();
    groups_[index].id = id;
    if (id != GroupId::None) {
        by_id_.emplace(id, index);
    }
    return index;
}

Group& Groups::obtain(GroupId id) {
    const std::uint32_t index = add_group(id);
    return groups_[index];
}

void Groups::drop_if_unused(std::uint32_t index) {
    Group& group = groups_[index];
    if (group.members.empty() &&
        (group.id == GroupId::None || (group.values.empty() && group.pauses.empty()))) {
        by_id_.erase(group.id);
        group = {};
        free_groups_.push_back(index);
    }
}

void Groups::join(SlotIndex slot, GroupId id) {
    members_.resize(std::max(members_.size(), std::size_t{slot} + 1));
    members_[slot].group = add_group(id);
    Vector<SlotIndex>& members = of_member(slot).members;
    members.insert(std::ranges::upper_bound(members, slot), slot);
}

std::size_t Groups::bytes_to_join(SlotIndex slot, GroupId id) const {
    constexpr std::size_t small_lists = 4096;
    const Group* const group = find(id);
    // The list of sleepers grows with that of members.
    return small_lists + bytes_to_hold(members_, std::size_t{slot} + 1) +
           (group != nullptr ? 2 * bytes_to_hold(group->members, group->members.size() + 1)
                             : bytes_to_hold(groups_, groups_.size() + 1));
}

void Groups::leave(SlotIndex slot, MemberWaker& waker) {
    Group* const group = of(slot);
    if (group == nullptr) {
        return;
    }
    Member& member = members_[slot];
    while (!member.claims.empty()) {
        drop_claim(slot, member.claims.back().node, waker);
    }
    end_turn(slot, waker);
    if (std::exchange(member.is_sleeper, false)) {
        std::erase(group->sleepers, slot);
    }
    group->members.erase(std::ranges::lower_bound(group->members, slot));
    drop_if_unused(std::exchange(member.group, no_group));
}

void Groups::reset(GroupId id, MemberWaker& waker) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) {
        Group& group = groups_[found->second];
        group.values.clear();
        group.pauses.clear();
        wake_sleepers(group, waker);
        drop_if_unused(found->second);
    }
}

void Groups::make_room(SlotIndex slot, Needs needs) {
    constexpr std::size_t usual = 16;
    constexpr std::size_t usual_claims = 2;
    Group& group = of_member(slot);
    members_[slot].claims.reserve(std::min(needs.places, usual_claims));
    group.places.reserve(std::min(needs.places, usual));
    group.pauses.reserve(std::min(needs.pauses, usual));
    group.values.reserve(std::min(needs.shared_keys, usual));
    group.sleepers.reserve(group.members.capacity());
}

void Groups::note_sleeper(SlotIndex slot) {
    if (Group* group = of(slot); group != nullptr && !std::exchange(members_[slot].is_sleeper, true)) {
        group->sleepers.push_back(slot);
    }
}

void Groups::wake_sleepers(Group& group, MemberWaker& waker) {
    for (const SlotIndex slot : group.sleepers) {
        members_[slot].is_sleeper = false;
        waker.wake_member(slot);
    }
    group.sleepers.clear();
}

void Groups::write(Group& group, const KeyRef& key, const void* value, std::size_t key_count,
                   MemberWaker& waker) {
    const auto written = std::ranges::find(group.values, key.shared_name, &NamedValue::name);
    const bool is_in_place = written != group.values.end() && &written->type() == key.type;
    if (may_differ(*key.type, is_in_place ? written->data() : key.global, value)) {
        wake_sleepers(group, waker);
    }
    if (is_in_place) {
        written->assign(value);
    } else if (NamedValue copy{key.shared_name, *key.type, value}; written != group.values.end()) {
        *written = std::move(copy);
    } else {
        group.values.reserve(key_count);
        group.values.push_back(std::move(copy));
    }
}

void Groups::set_pause(Group& group, const GroupPause& pause, MemberWaker& waker) {
    const auto earlier = std::ranges::find(group.pauses, pause.name, &GroupPause::name);
    (earlier != group.pauses.end() ? *earlier : group.pauses.emplace_back()) = pause;
    wake_sleepers(group, waker);
}

}  // namespace graft::detail
