#include "world/agents/ticker.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <utility>

#include "base/clock.hpp"
#include "base/float_mode.hpp"
#include "base/inlining.hpp"
#include "engine/program/engine.hpp"
#include "world/agents/ticker_routines.hpp"
#include "world/observe/event_data.hpp"

namespace graft::detail {

namespace {

/// A list that fills up within so many pages lies so close together that the processor fetches it by itself.
constexpr std::size_t crowded_pages = 6;
/// This limit bounds the work that is done again when a list goes stale.
constexpr std::size_t pages_at_once = 64;

}  // namespace

void Ticker::point_at(Agent agent, HaltReason reason) {
    population_.settle_clock(agent);
    use(population_.program_of(agent));
    block = agent.block();
    world_time = population_.now;
    dt = {};
    halt_reason = reason;
    has_default_float_mode = is_float_mode_default();
}

void Ticker::begin_trace([[maybe_unused]] Agent agent) {
    if constexpr (has_observers) {
        tracer_.begin(*this, subscriptions_.traced(agent.slot().tree).code);
    }
}

void Ticker::keep_trace([[maybe_unused]] Agent agent) {
    if constexpr (has_observers) {
        if (std::vector<Step> steps = tracer_.end(*this); !steps.empty()) {
            traces_.push_back(Access::make<Trace>(TraceFacts{agent.id(),
                                                             subscriptions_.traced(agent.slot().tree).outline,
                                                             world_time,
                                                             halt_reason,
                                                             {inbox.all().begin(), inbox.all().end()},
                                                             std::move(steps),
                                                             describe_event_data(inbox, *program)}));
        }
    }
}

void Ticker::adopt_traces(Ticker& other) {
    std::ranges::move(other.traces_, std::back_inserter(traces_));
    other.traces_.clear();
}

void Ticker::tick_pages(std::size_t begin, std::size_t end, Time step) {
    world_time = population_.now;
    dt = step;
    halt_reason = HaltReason::Preempted;
    has_default_float_mode = is_float_mode_default();
    deadline = never;
    commitment_ended_in = nullptr;
    woken_until_ = begin;
    is_ticking = true;
    const std::size_t end_slot = end * lanes_per_page;
    for (std::size_t slot = begin * lanes_per_page; slot < end_slot;) {
        const bool is_first = due_.empty();
        list_due(slot, end);
        const std::size_t from = std::exchange(slot, listed_until_);
        if (slot - from > crowded_pages * lanes_per_page) {
            // A list that needs the slow path is not extended, so that one agent slows only its neighbours.
            tick_scattered(is_first, slot == end_slot || list_needs_slow_path_);
        } else {
            tick_each<false>(due_.take_all());
        }
        if (is_list_stale_) {
            slot = header_of(block).slot + 1;
            due_.clear();
        }
    }
    listed_until_ = 0;
    is_ticking = false;
    tree_zone_.reset();
    point_at_nobody();
}

void Ticker::wake_due_sleepers(std::size_t end_page) {
    // The pages are collected without branches, since which pages have an alarm cannot be predicted.
    std::array<AgentPage*, pages_at_once> pages;
    std::size_t count = 0;
    for (const std::size_t end = std::min(woken_until_ + pages_at_once, end_page); woken_until_ < end;
         ++woken_until_) {
        pages[count] = &population_.agents.page(woken_until_);
        count += pages[count]->earliest_alarm <= world_time ? 1U : 0U;
    }
    // The work goes in passes, so that the pages wait for memory together.
    std::array<Lanes, pages_at_once> due_rows;
    for (std::size_t index = 0; index < count; ++index) {
        prefetch(&pages[index]->earliest_in_row);
    }
    for (std::size_t index = 0; index < count; ++index) {
        due_rows[index] = pages[index]->take_due_rows(world_time);
    }
    for (std::size_t index = 0; index < count; ++index) {
        pages[index]->wake_due(due_rows[index], world_time);
    }
}

void Ticker::list_due(std::size_t first, std::size_t end_page) {
    const std::size_t first_page = first / lanes_per_page;
    std::size_t index = first_page;
    Lanes unticked = ~Lanes{0} << (first % lanes_per_page);

    Lanes with_own_step = 0;
    Lanes global_readers = list_skips_global_readers_ && !due_.empty() ? 1 : 0;
    due_.make_room();
    const std::size_t last_page = std::min(first_page + pages_at_once, end_page);
    if (woken_until_ < last_page) {
        wake_due_sleepers(end_page);
    }
    for (; index < last_page && due_.has_room(); ++index) {
        AgentPage& page = population_.agents.page(index);
        page.wake_global_readers(population_.global_changes);
        Lanes due = page.awake & page.active & std::exchange(unticked, ~Lanes{0});
        if (page.throttled != 0) {
            due &= ~page.throttled | population_.cadence.turn(index);
        }
        if (!population_.broadcasts.empty() && due != 0) {
            population_.broadcasts.deliver_to(page, index, due);
        }

        with_own_step |= due & (page.throttled | page.rescheduled | page.scaled);
        global_readers |= page.wakes_on_globals;
        due_.add(page, due);
    }
    list_needs_slow_path_ = with_own_step != 0 || subscriptions_.has_any_in(first, index * lanes_per_page);
    list_skips_global_readers_ = global_readers != 0;
    is_list_stale_ = false;
    listed_until_ = index * lanes_per_page;
}

void Ticker::tick_scattered(bool is_first, bool is_last) {
    if (is_first) {
        due_.fetch_next(population_.entity_is_pointer);
    }
    tick_each<true>(due_.take_prefetchable());
    if (is_last && !is_list_stale_) {
        due_.fetch_next(population_.entity_is_pointer);
        tick_each<false>(due_.take_all());
    }
}

void Ticker::use_tree(std::uint32_t tree) {
    const TreePool& tree_pool = population_.tree_pools[tree];
    use(*tree_pool.program);
    if (tree_pool.run_counter != nullptr) {
        tree_pool.run_counter->attach(*this);
    }
    if (profiler != nullptr) {
        enter_tree_zone();
    }
    begin_tick();
}

void Ticker::enter_tree_zone() {
    if (!tree_zone_ || zoned_program_ != program) {
        const Node& root = program->nodes.front();
        tree_zone_.emplace(*profiler, ZoneKind::Tree, root.file->c_str(), root.file->c_str(), root.line);
        zoned_program_ = program;
    }
}

template <bool FetchesAhead>
GRAFT_NEVER_INLINE const DueList::Entry* Ticker::tick_plain_run(const DueList::Entry* entry,
                                                                const DueList::Entry* end) {
    const std::uint32_t tree = (*entry)->tree;
    do {
        if constexpr (FetchesAhead) {
            DueList::fetch_ahead(entry, population_.entity_is_pointer);
        }
        block = (*entry)->block;
        stays_awake = false;
        reads = 0;
        tick_strand(*this, program->entry, header_of(block).root);
        end_tick();
        ++entry;
    } while (entry != end && !is_list_stale_ && (*entry)->tree == tree && (*entry)->has_mail == 0);
    return entry;
}

template <bool FetchesAhead>
void Ticker::tick_each(DueList::Entries entries) {
    constexpr std::uint32_t no_tree = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t tree = no_tree;
    // This is the same tree, if it has neither routines nor groups and nothing in the list needs the slow
    // path.
    std::uint32_t plain_tree = no_tree;
    const DueList::Entry* const end = entries.data() + entries.size();
    for (const DueList::Entry* entry = entries.data(); entry != end && !is_list_stale_;) {
        AgentSlot& slot = **entry;
        if (slot.tree == plain_tree && slot.has_mail == 0) {
            entry = tick_plain_run<FetchesAhead>(entry, end);
            continue;
        }
        if constexpr (FetchesAhead) {
            DueList::fetch_ahead(entry, population_.entity_is_pointer);
        }
        block = slot.block;
        if (slot.tree != tree) [[unlikely]] {
            tree = slot.tree;
            use_tree(tree);
            plain_tree =
                list_needs_slow_path_ || program->uses_group || program->layout.routine != 0 ? no_tree : tree;
        }
        if (list_needs_slow_path_) [[unlikely]] {
            tick_slow_path();
        } else if (slot.has_routine == 0 || !follow_routine(slot)) {
            tick_whole_tree(slot);
        }
        fetch_routine_ahead(entry++);
    }
}

Time Ticker::step_of(Agent agent) {
    AgentPage& page = *agent.page;
    if ((page.rescheduled & agent.bit()) != 0) {
        page.rescheduled &= ~agent.bit();
        return now() - page.paces[agent.lane()].previous_turn;
    }
    const Time step = (page.throttled & agent.bit()) != 0 ? population_.cadence.step_of(agent) : dt;
    return agent.is_scaled() ? page.paces[agent.lane()].scale.last(step) : step;
}

void Ticker::tick_slow_path() {
    const Agent agent = population_.agents.at(slot());
    if (agent.is_scaled()) {
        population_.settle_clock(agent);
    }
    const Time usual_dt = std::exchange(dt, step_of(agent));
    if (subscriptions_.has(agent.id())) {
        tick_with_mail_or_observer(agent);
    } else if (agent.slot().has_routine == 0 || !follow_routine(agent.slot())) {
        tick_whole_tree(agent.slot());
    }
    dt = usual_dt;
}

void Ticker::tick_whole_tree(AgentSlot& agent) {
    if (agent.has_mail != 0) {
        tick_with_mail_or_observer(population_.agents.at(slot()));
        return;
    }
    begin_tick();
    tick_strand(*this, program->entry, header_of(block).root);
    end_turn();
}

void Ticker::tick_with_mail_or_observer(Agent agent) {
    agent.slot().has_routine = 0;
    begin_tick();
    Mailbox* const mail = agent.mail();
    if (mail != nullptr) {
        // The events leave the mailbox, because those sent from now on wait for the next tick.
        inbox.open(*mail, *program, now());
        stays_awake = true;
        agent.page->clear_mail(agent.lane());
    }
    run_traced_if_observed(agent, [this] { tick_strand(*this, program->entry, header_of(block).root); });
    if (mail != nullptr) {
        close_inbox(agent);
    }
    end_turn();
}

void Ticker::end_turn() {
    if (program->uses_group) {
        groups->end_turn(slot(), *host);
    }
    end_tick();
}

void Ticker::close_inbox(Agent agent) {
    note_unread_events(agent);
    Mailbox& mailbox = agent.page->mailbox_to_fill(agent.lane());
    const std::size_t dropped = inbox.close(mailbox, *program);
    if (mailbox.empty()) {
        agent.page->clear_mail(agent.lane());
    }
    if (dropped > 0) {
        host->report(*this, 0, Notice::EventsNotKept,
                     R"(has more than 256 unused events with "keep", so the newest were dropped)");
    }
}

void Ticker::note_unread_events(Agent agent) {
    for (const Event& event : inbox.all()) {
        if (known_events.contains(event) || event.name().empty()) {
            continue;
        }
        if (program->names(event)) {
            known_events.add(event);
        } else if (unread_events_.size() < most_unread_events &&
                   std::ranges::find(unread_events_, event, &UnreadEvent::event) == unread_events_.end()) {
            unread_events_.push_back({event, agent.id()});
        }
    }
}

}  // namespace graft::detail
