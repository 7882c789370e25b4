#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <utility>

#include "base/prefetch.hpp"
#include "world/agents/agent_page.hpp"

namespace graft::detail {

/// The next agents to tick, from one page or from many. In a crowd that mostly sleeps, a tick's cost is in
/// mispredicted loops over each page's few agents, and in waiting for memory. A flat list spares the first.
/// Against the second, an agent's slot, its block and what its entity points to are fetched in turn, while
/// earlier agents tick.
class DueList {
public:
    using Entry = AgentSlot*;
    using Entries = std::span<const Entry>;

    [[nodiscard]] bool empty() const { return first_ == count_; }
    [[nodiscard]] bool has_room() const { return count_ < batch + lookahead; }
    [[nodiscard]] const Entry* end() const { return slots_.data() + count_; }
    void clear() { first_ = count_ = 0; }

    /// Moves the entries that have not been taken to the front.
    void make_room() {
        std::shift_left(slots_.data(), slots_.data() + count_, static_cast<std::ptrdiff_t>(first_));
        count_ -= std::exchange(first_, 0);
    }

    void add(AgentPage& page, Lanes lanes) {
        Entry* entry = &slots_[count_];
        count_ += static_cast<std::size_t>(std::popcount(lanes));
        if (lanes == ~Lanes{0}) {
            for (AgentSlot& slot : page.slots) {
                *entry++ = &slot;
            }
            return;
        }
        do {
            // The loop takes a fixed number of steps, of which the last may write entries that do not count.
            for (std::size_t step = 0; step < steps_at_once; ++step) {
                *entry++ = &page.slots[static_cast<unsigned>(std::countr_zero(lanes | lane_bit(63)))];
                lanes &= lanes - 1;
            }
        } while (lanes != 0);
    }

    /// Takes the entries for which fetch_ahead() may be called.
    [[nodiscard]] Entries take_prefetchable() {
        return take_until(count_ - std::min(count_ - first_, lookahead));
    }
    [[nodiscard]] Entries take_all() { return take_until(count_); }

    static void fetch_ahead(const Entry* entry, bool entity_is_pointer) {
        prefetch(entry[3 * lead]);
        fetch_block(entry[2 * lead]);
        if (entity_is_pointer) {
            fetch_entity(entry[lead]);
        }
    }

    /// Fetches the next few agents, which no fetch_ahead() has covered, or will. The waits of each pass
    /// overlap.
    void fetch_next(bool entity_is_pointer) const {
        const Entries next{slots_.data() + first_, std::min(count_ - first_, lookahead)};
        std::ranges::for_each(next, fetch_block);
        if (entity_is_pointer) {
            std::ranges::for_each(next, fetch_entity);
        }
    }

private:
    static constexpr std::size_t steps_at_once = 5;
    static constexpr std::size_t batch = 128;
    /// How many agents tick between one fetch and the next that needs it.
    static constexpr std::size_t lead = 16;
    static constexpr std::size_t lookahead = 3 * lead;

    static void fetch_block(Entry slot) { prefetch(slot->block + entity_offset); }
    static void fetch_entity(Entry slot) {
        const void* entity = nullptr;
        std::memcpy(static_cast<void*>(&entity), slot->block + entity_offset, sizeof entity);
        prefetch(entity);
    }

    Entries take_until(std::size_t end) {
        const std::size_t first = std::exchange(first_, end);
        return {slots_.data() + first, end - first};
    }

    std::array<Entry, batch + lookahead + lanes_per_page + steps_at_once> slots_{};
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

}  // namespace graft::detail
