#pragma once

#include <cstdint>
#include <vector>

#include <graft/handles.hpp>
#include <graft/time.hpp>

#include "base/containers.hpp"
#include "types/named_value.hpp"

namespace graft::detail {

/// An agent's index in its world's table.
using SlotIndex = std::uint32_t;

/// Whoever can wake the members of a group.
class MemberWaker {
public:
    virtual void wake_member(SlotIndex slot) = 0;

protected:
    ~MemberWaker() = default;
};

/// Times are on the world's clock.
struct GroupPause {
    std::uint64_t name = 0;
    Time began{};
    Time length{};
};

/// A member that was refused a place on its last tick. Those that tick on every tick pass a place round by
/// themselves, so a queue forms only once one with a tick interval is refused.
struct Waiter {
    SlotIndex slot = 0;
    std::uint64_t place = 0;
    bool is_throttled = false;
};

/// What the members of one group share.
struct Group {
    struct Place {
        std::uint64_t name = 0;
        std::uint64_t holders = 0;
    };

    /// It is None for a lone agent's own group.
    GroupId id = GroupId::None;
    /// They are in order.
    Vector<SlotIndex> members;
    /// These are the shared keys that have been written.
    Vector<NamedValue> values;
    Vector<GroupPause> pauses;
    Vector<Place> places;
    Vector<Waiter> queue;
    /// These members have gone to sleep after reading something here.
    Vector<SlotIndex> sleepers;

    void take_state_of(Group other) {
        values = std::move(other.values);
        pauses = std::move(other.pauses);
    }

    /// Whether it is only an entry that a new group may take.
    [[nodiscard]] bool is_vacant() const { return id == GroupId::None && members.empty(); }
    /// Whether it has anything to save, besides its members.
    [[nodiscard]] bool has_state() const { return !values.empty() || !pauses.empty() || !queue.empty(); }
};

}  // namespace graft::detail
