#include "world/agents/agent_table.hpp"

#include <algorithm>

namespace graft::detail {

Agent AgentTable::add(std::byte* block, std::uint32_t tree) {
    std::uint32_t index = used_slots_;
    if (!free_slots_.empty()) {
        index = free_slots_.back();
        free_slots_.pop_back();
    } else {
        if (index / lanes_per_page == pages_.size()) {
            pages_.push_back(std::make_unique<AgentPage>());
        }
        ++used_slots_;
    }
    return occupy(index, block, tree);
}

void AgentTable::reshape(std::uint32_t slot_count, const std::vector<std::uint32_t>& free_slots) {
    used_slots_ = slot_count;
    free_slots_ = free_slots;
    pages_.resize((slot_count + lanes_per_page - 1) / lanes_per_page);
    for (std::unique_ptr<AgentPage>& page : pages_) {
        if (!page) {
            page = std::make_unique<AgentPage>();
        }
    }
}

Agent AgentTable::occupy(std::uint32_t index, std::byte* block, std::uint32_t tree) {
    const Agent agent = at(index);
    agent.slot().block = block;
    agent.slot().tree = tree;
    header_of(block).slot = index;
    agent.wake();
    return agent;
}

void AgentTable::erase(Agent agent) {
    AgentPage& page = *agent.page;
    page.clear_mail(agent.lane());
    page.wake(agent.lane());
    for (Lanes* lanes : {&page.active, &page.paused, &page.rescheduled}) {
        *lanes &= ~agent.bit();
    }
    // Generation 0 is skipped, so that no handle is null.
    agent.slot() = {.generation = std::max(agent.slot().generation + 1, std::uint32_t{1})};
    free_slots_.push_back(agent.index);
}

}  // namespace graft::detail
