#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/containers.hpp"
#include "engine/groups/group.hpp"
#include "language/link/keys.hpp"

namespace graft::detail {

/// A running node's hold on a place.
struct Claim {
    NodeIndex node = no_node;
    std::uint64_t place = 0;
    /// The others hear of it only if it outlasts the tick of the node that made it.
    bool is_announced = false;
};

/// A world's groups, and which agent is in which. A change wakes the members that have read the group. Calls
/// about agents of different groups may run at the same time, unless they move one.
class Groups {
public:
    /// Returns null for an agent that is in no group, and whose tree needs none.
    [[nodiscard]] Group* of(SlotIndex slot) {
        return slot < members_.size() && members_[slot].group != no_group ? &groups_[members_[slot].group]
                                                                          : nullptr;
    }
    [[nodiscard]] const Group* of(SlotIndex slot) const { return const_cast<Groups*>(this)->of(slot); }
    /// The agent has a group, as every agent does whose tree has a shared key.
    [[nodiscard]] Group& of_member(SlotIndex slot) { return groups_[members_[slot].group]; }
    [[nodiscard]] GroupId id_of(SlotIndex slot) const {
        return of(slot) != nullptr ? of(slot)->id : GroupId::None;
    }
    [[nodiscard]] const Group* find(GroupId id) const;
    [[nodiscard]] std::span<const SlotIndex> members_of(GroupId id) const {
        return find(id) != nullptr ? find(id)->members : std::span<const SlotIndex>{};
    }
    /// Adds the group if it is new.
    [[nodiscard]] Group& obtain(GroupId id);
    /// The list also has lone agents' groups, and empty entries.
    [[nodiscard]] std::span<Group> all() { return groups_; }
    [[nodiscard]] std::span<const Group> all() const { return groups_; }

    /// Calls `visit(const Group&)` for each group that has an id, in order of those.
    template <class Visit>
    void for_each_named(const Visit& visit) const {
        for (const auto& [id, index] : by_id_) {
            visit(groups_[index]);
        }
    }

    /// The agent is in no group. With None, it gets one of its own.
    void join(SlotIndex slot, GroupId id);
    /// Returns at least the bytes that join() and make_room() would ask for, for a slot up to that one.
    [[nodiscard]] std::size_t bytes_to_join(SlotIndex slot, GroupId id) const;
    void leave(SlotIndex slot, MemberWaker& waker);
    void reset(GroupId id, MemberWaker& waker);

    /// What a member may come to need in its group.
    struct Needs {
        std::size_t places;
        std::size_t pauses;
        std::size_t shared_keys;
    };
    /// Makes room for as much of that as is usual, so that ticks need not allocate.
    void make_room(SlotIndex slot, Needs needs);

    void note_sleeper(SlotIndex slot);

    /// `key_count` is the number of shared keys in the world. Room for all keeps the values from moving.
    void write(Group& group, const KeyRef& key, const void* value, std::size_t key_count, MemberWaker& waker);
    void set_pause(Group& group, const GroupPause& pause, MemberWaker& waker);

    // places.cpp. Each of these is about an agent that has a group.

    [[nodiscard]] bool can_take_place(const Waiter& asker, std::uint64_t count);
    /// May put the agent in the queue. It is in a turn, which end_turn() will end.
    void note_refusal(const Waiter& asker, MemberWaker& waker);
    void add_claim(SlotIndex slot, const Claim& claim, MemberWaker& waker);
    void announce_claim(SlotIndex slot, NodeIndex node, MemberWaker& waker);
    void drop_claim(SlotIndex slot, NodeIndex node, MemberWaker& waker);
    [[nodiscard]] std::span<const Claim> claims(SlotIndex slot) const { return members_[slot].claims; }
    /// Follows an edit of the agent's tree. `counterparts` gives each old node's new index.
    void renumber_claims(SlotIndex slot, std::span<const NodeIndex> counterparts);
    void enqueue(const Waiter& waiter);
    /// Takes the agent out of each queue in which it has not asked again since the last call.
    void end_turn(SlotIndex slot, MemberWaker& waker);

private:
    static constexpr std::uint32_t no_group = ~std::uint32_t{0};

    struct Wait {
        std::uint64_t place;
        bool has_asked;
    };

    struct Member {
        std::uint32_t group = no_group;
        bool is_sleeper = false;
        Vector<Claim> claims;
        Vector<Wait> waits;
    };

    [[nodiscard]] std::uint32_t add_group(GroupId id);
    void drop_if_unused(std::uint32_t index);
    void wake_sleepers(Group& group, MemberWaker& waker);
    void leave_queue(SlotIndex slot, std::uint64_t place, MemberWaker& waker);

    Vector<Group> groups_;
    Vector<std::uint32_t> free_groups_;
    Map<GroupId, std::uint32_t> by_id_;
    /// The list is by slot, and is empty until an agent has a group.
    Vector<Member> members_;
};

}  // namespace graft::detail
