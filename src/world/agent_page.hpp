#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <graft/detail/op.hpp>
#include <graft/event.hpp>

namespace graft::detail {

inline constexpr unsigned lanes_per_page = 64;

/// One bit for each agent of a page.
using Lanes = std::uint64_t;

[[nodiscard]] constexpr Lanes lane_bit(unsigned lane) {
    return Lanes{1} << lane;
}

struct AgentSlot {
    /// Null while the slot is free.
    std::byte* block = nullptr;
    std::uint32_t generation = 1;
    std::uint32_t tree = 0;
};

/// 64 agents and their schedule. A tick skips a page of sleepers after one look at its first few words,
/// and ticking an agent writes to no other page, which is what lets pages tick in parallel.
struct AgentPage {
    /// Alive, and neither just spawned nor about to be removed.
    Lanes active = 0;
    Lanes awake = 0;
    /// No sleeper's time comes before this.
    Time earliest_alarm = never;
    Lanes has_mail = 0;
    /// Sleepers that a write to a global wakes.
    Lanes watching_globals = 0;
    bool is_listed_as_watching = false;

    std::array<AgentSlot, lanes_per_page> slots;
    /// On the world's clock; `never` for an agent that is awake.
    std::array<Time, lanes_per_page> alarms = filled(never);
    /// Pending events. Made when the page gets its first.
    std::unique_ptr<std::array<std::vector<Event>, lanes_per_page>> mailboxes;

    void wake(unsigned lane) {
        awake |= lane_bit(lane);
        watching_globals &= ~lane_bit(lane);
        alarms[lane] = never;
    }

    void sleep(unsigned lane, Time alarm) {
        awake &= ~lane_bit(lane);
        alarms[lane] = alarm;
        earliest_alarm = alarm < earliest_alarm ? alarm : earliest_alarm;
    }

    void wake_all(Lanes lanes);
    void wake_due(Time now);

    /// False if the mailbox is full.
    [[nodiscard]] bool post(unsigned lane, Event event);
    void clear_mail(unsigned lane);

private:
    static constexpr std::array<Time, lanes_per_page> filled(Time time) {
        std::array<Time, lanes_per_page> times{};
        times.fill(time);
        return times;
    }
};

/// Calls `visit(lane)` for each bit that is set, lowest first.
template <class Visit>
void for_each_lane(Lanes lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<unsigned>(std::countr_zero(lanes)));
    }
}

}  // namespace graft::detail
