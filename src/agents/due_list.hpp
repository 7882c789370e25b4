#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "agents/agent_page.hpp"

namespace graft::detail {

/// The next agents to tick, from one page or from many. In a crowd that mostly sleeps, a tick's cost is in
/// mispredicted loops over each page's few agents, and in waiting for memory. A flat list spares both.
class DueList {
public:
    void clear() { count_ = 0; }
    [[nodiscard]] bool has_room() const { return count_ < lanes_per_page; }
    [[nodiscard]] std::span<const AgentSlot* const> slots() const { return {slots_.data(), count_}; }

    void add(const AgentPage& page, Lanes lanes) {
        std::size_t count = count_;
        if (lanes == ~Lanes{0}) {
            for (const AgentSlot& slot : page.slots) {
                slots_[count++] = &slot;
            }
            lanes = 0;
        }
        while (lanes != 0) {
            // A fixed number of steps, of which the last may write entries that do not count.
            for (int step = 0; step < 6; ++step) {
                slots_[count] = &page.slots[static_cast<unsigned>(std::countr_zero(lanes | lane_bit(63)))];
                hint(slots_[count]);
                count += lanes != 0 ? 1 : 0;
                lanes &= lanes - 1;
            }
        }
        count_ = count;
    }

    /// Asks for every block, then for what every entity points to, so that the waits overlap.
    void prefetch(bool entity_is_pointer) const {
        for (const AgentSlot* slot : slots()) {
            hint(slot->block + entity_offset + sizeof(void*));
        }
        for (const AgentSlot* slot : entity_is_pointer ? slots() : slots().first(0)) {
            const void* entity = nullptr;
            std::memcpy(static_cast<void*>(&entity), slot->block + entity_offset, sizeof entity);
            hint(entity);
        }
    }

private:
    static void hint([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
        __builtin_prefetch(address);
        asm volatile("");  // Or GCC removes a loop that does nothing else.
#endif
    }

    std::array<const AgentSlot*, 2 * std::size_t{lanes_per_page}> slots_{};
    std::size_t count_ = 0;
};

}  // namespace graft::detail
