#include <algorithm>

#include "base/clock.hpp"
#include "program/engine.hpp"
#include "world/world_core.hpp"

namespace graft::detail {

namespace {

/// Makes the agent's pending events visible. Those sent from now on wait for its next tick.
void open_mail(Agent agent, Worker& worker) {
    const std::vector<Event>& mailbox = (*agent.page->mailboxes)[agent.lane()];
    std::ranges::copy(mailbox, worker.event_buffer.begin());
    worker.events = std::span{worker.event_buffer}.first(mailbox.size());
    worker.restless = true;
    agent.page->clear_mail(agent.lane());
}

/// Whether the next tick would go straight to one leaf that has said when it next needs a tick.
bool only_waits(const Execution& run) {
    const Cursor root = header_of(run.block).root;
    if (!is_running(root) || !run.resume_points[bits_of(root)].recheck.empty()) {
        return false;
    }
    const NodeType& type = *run.program->nodes[node_of(root)].type;
    return type.role == Role::Wait || type.can_sleep;
}

}  // namespace

Result WorldCore::tick(Time dt) {
    if (is_busy_) {
        return refuse(Error::Busy, "tick", {},
                      "a world cannot be ticked from inside one of its own callbacks");
    }
    if (dt < Time::zero() || dt >= longest_time - now_) {
        return refuse(Error::BadValue, "tick", {},
                      "dt must be a number of at least 0 that keeps the clock below 200 years");
    }
    if (library_.take_watched_changes()) {
        run_outermost([this] { apply_edits_and_log(); });
    }
    now_ += dt;
    run_outermost([&] {
        for (std::size_t index = 0; index < agents_.page_count(); ++index) {
            tick_page(index, worker_, dt);
        }
    });
    return {};
}

void WorldCore::tick_page(std::size_t page_index, Worker& worker, Time dt) {
    AgentPage& page = agents_.page(page_index);
    if (page.earliest_alarm <= now_) {
        page.wake_due(now_);
    }
    worker.dt = dt;
    worker.halt_reason = HaltReason::Preempted;
    TreeIndex tree_in_use = no_node;
    // The page is read again after each agent, which may have woken or removed a later one.
    for (Lanes ahead = ~Lanes{0}, due = 0; (due = page.awake & page.active & ahead) != 0;) {
        const auto lane = static_cast<unsigned>(std::countr_zero(due));
        ahead = ~Lanes{1} << lane;
        const Agent agent{&page, static_cast<std::uint32_t>((page_index * lanes_per_page) + lane)};
        const AgentSlot& slot = page.slots[lane];
        if (slot.tree != tree_in_use) {
            tree_in_use = slot.tree;
            worker.use(*herds_[tree_in_use].program);
        }
        BlockHeader& header = header_of(slot.block);
        worker.block = slot.block;
        worker.agent = agent.id();
        worker.now = now_ - header.clock_lag;
        worker.deadline = never;
        worker.restless = false;
        worker.read_global = false;
        worker.events = {};
        if ((page.has_mail & lane_bit(lane)) != 0) [[unlikely]] {
            open_mail(agent, worker);
        }

        tick_strand(worker, worker.program->entry, header.root);

        if (!worker.restless || worker.deadline != never) {
            consider_sleep(agent, worker);
        }
    }
}

void WorldCore::consider_sleep(Agent agent, const Execution& run) {
    AgentPage& page = *agent.page;
    if (run.deadline <= run.now || (page.has_mail & agent.bit()) != 0 || (run.restless && !only_waits(run))) {
        return;
    }
    page.sleep(agent.lane(),
               run.deadline >= longest_time ? never : run.deadline + header_of(run.block).clock_lag);
    if (run.read_global) {
        if (!std::exchange(page.is_listed_as_watching, true)) {
            pages_watching_globals_.push_back(&page);
        }
        page.watching_globals |= agent.bit();
    }
}

}  // namespace graft::detail
