#include "agents/ticker.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/clock.hpp"
#include "program/engine.hpp"

namespace graft::detail {

namespace {

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// The lanes worth fetching ahead. The processor needs no help with a page that is all awake.
Lanes scattered_lanes(const AgentPage& page) {
    return (page.active & ~page.awake) != 0 ? page.awake & page.active : 0;
}

}  // namespace

void Ticker::visit(Agent agent, HaltReason reason) {
    population_.settle_clock(agent);
    use(population_.program_of(agent));
    block = agent.block();
    world_time = population_.now;
    dt = {};
    halt_reason = reason;
}

void Ticker::tick_pages(std::size_t begin, std::size_t end, Time step) {
    world_time = population_.now;
    dt = step;
    halt_reason = HaltReason::Preempted;
    deadline = never;
    for (std::size_t index = begin; index < end; ++index) {
        if (AgentPage& page = population_.agents.page(index); page.earliest_alarm <= world_time) {
            page.wake_due(world_time);
        }
    }
    for (std::size_t index = begin; index < end; ++index) {
        look_ahead(index, end);
        AgentPage& page = population_.agents.page(index);
        page.wake_watchers(population_.globals_version);
        if ((page.awake & page.active) != 0) {
            page_being_ticked_ = &page;
            tick_page(page, index);
        }
    }
    page_being_ticked_ = nullptr;
}

void Ticker::notice_global_write() {
    if (page_being_ticked_ != nullptr) {
        page_being_ticked_->wake_watchers(population_.globals_version);
    }
}

/// In a crowd that mostly sleeps, those awake are far apart in memory, and waiting for it is most of the
/// cost.
void Ticker::look_ahead(std::size_t page_index, std::size_t end) {
    if (page_index + 1 < end) {
        const AgentPage& next = population_.agents.page(page_index + 1);
        for_each_lane(scattered_lanes(next), [&](unsigned lane) { prefetch(next.slots[lane].block); });
    }
}

void Ticker::tick_page(AgentPage& page, std::size_t page_index) {
    const Lanes in_turn =
        page.throttled == 0 ? ~Lanes{0} : ~page.throttled | population_.cadence.turn(page_index);
    std::uint32_t tree = std::numeric_limits<std::uint32_t>::max();
    Lanes ready = page.awake & page.active;
    for (Lanes due = ready & in_turn; due != 0;) {
        const auto lane = static_cast<unsigned>(std::countr_zero(due));
        const Lanes later = due & (due - 1);
        const AgentSlot& slot = page.slots[lane];
        if (slot.tree != tree) [[unlikely]] {
            tree = slot.tree;
            use(*population_.herds[tree].program);
        }
        block = slot.block;
        restless = false;
        if (((page.has_mail | page.throttled | page.rescheduled) & (due ^ later)) != 0) [[unlikely]] {
            tick_unusual({&page, header_of(block).slot});
        } else {
            tick_strand(*this, program->entry, header_of(block).root);
        }
        if (!restless || deadline != never) [[unlikely]] {
            consider_sleep(page, lane);
        }
        due = later;
        if ((page.awake & page.active) != ready) [[unlikely]] {
            // This agent fell asleep, or its callbacks woke or removed another.
            ready = page.awake & page.active;
            due = ready & in_turn & (~Lanes{1} << lane);
        }
    }
}

void Ticker::tick_unusual(Agent agent) {
    AgentPage& page = *agent.page;
    const Time usual_dt = dt;
    if ((page.rescheduled & agent.bit()) != 0) {
        dt = now() - page.paces[agent.lane()].previous_turn;
        page.rescheduled &= ~agent.bit();
    } else if ((page.throttled & agent.bit()) != 0) {
        dt = population_.cadence.step_of(agent);
    }
    if ((page.has_mail & agent.bit()) != 0) {
        // A copy, because events sent from now on wait for the next tick.
        const std::vector<Event>& mailbox = page.mailboxes[agent.lane()];
        std::ranges::copy(mailbox, event_buffer_.begin());
        events = std::span{event_buffer_}.first(mailbox.size());
        restless = true;
        page.clear_mail(agent.lane());
    }
    tick_strand(*this, program->entry, header_of(block).root);
    events = {};
    dt = usual_dt;
}

void Ticker::consider_sleep(AgentPage& page, unsigned lane) {
    const Time alarm = std::exchange(deadline, never);
    const bool watches_globals = std::exchange(read_global, false) && !restless;
    const BlockHeader& header = header_of(block);
    if (alarm <= now() || (page.has_mail & lane_bit(lane)) != 0 ||
        (restless && !resume_points[bits_of(header.root)].only_waits)) {
        return;
    }
    page.sleep(lane, alarm > 2 * longest_time ? never : alarm + header.clock_lag);
    if (watches_globals) {
        page.globals_version = population_.globals_version;
        page.watching_globals |= lane_bit(lane);
    }
}

}  // namespace graft::detail
