#include "world/agents/agent_table.hpp"

#include <algorithm>

namespace graft::detail {

void AgentTable::skip_used_generations(std::uint32_t index) {
    if (std::uint32_t& generation = at(index).slot().generation;
        index < skips_.size() && generation < skips_[index].first_unused) {
        skips_[index].skipped += skips_[index].first_unused - generation;
        generation = skips_[index].first_unused;
    }
}

void AgentTable::add_page() {
    pages_.push_back(std::make_unique<AgentPage>());
}

std::size_t AgentTable::bytes_to_add(std::uint32_t tree) const {
    const std::size_t pages = pages_.size() + (needs_page() ? 1 : 0);
    return (needs_page() ? sizeof(AgentPage) + most_receipt_bytes : 0) + bytes_to_hold(pages_, pages) +
           (is_listed(tree) ? bytes_to_hold(lanes_by_tree_[tree], pages) : 0);
}

void AgentTable::avoid_handles_of(const AgentTable& earlier) {
    skips_.resize(std::max({skips_.size(), earlier.skips_.size(), std::size_t{earlier.used_slots_}}));
    for (std::size_t index = 0; index < earlier.skips_.size(); ++index) {
        skips_[index].first_unused = earlier.skips_[index].first_unused;
    }
    for (std::uint32_t index = 0; index < earlier.used_slots_; ++index) {
        const AgentSlot& slot = earlier.at(index).slot();
        skips_[index].first_unused =
            std::max(skips_[index].first_unused, slot.generation + (slot.block != nullptr ? 1U : 0U));
    }
}

void AgentTable::set_skipped_generations(std::uint32_t index, std::uint32_t skipped) {
    if (skipped > 0) {
        skips_.resize(std::max<std::size_t>(skips_.size(), used_slots_));
        skips_[index].skipped = skipped;
    }
}

void AgentTable::reshape(std::uint32_t slot_count, const Vector<std::uint32_t>& free_slots) {
    lanes_by_tree_.clear();
    used_slots_ = slot_count;
    free_slots_ = free_slots;
    pages_.resize((slot_count + lanes_per_page - 1) / lanes_per_page);
    for (std::unique_ptr<AgentPage>& page : pages_) {
        if (!page) {
            page = std::make_unique<AgentPage>();
        }
    }
}

void AgentTable::set_tree(Agent agent, std::uint32_t tree) {
    unlist(agent);
    agent.slot().tree = tree & AgentSlot::tree_mask;
    if (is_listed(tree)) {
        list(agent);
    }
}

void AgentTable::list(Agent agent) {
    Vector<Lanes>& lanes = lanes_by_tree_[agent.slot().tree];
    lanes.resize(pages_.size());
    lanes[agent.index / lanes_per_page] |= agent.bit();
}

void AgentTable::unlist(Agent agent) {
    if (const std::uint32_t tree = agent.slot().tree; is_listed(tree)) {
        lanes_by_tree_[tree][agent.index / lanes_per_page] &= ~agent.bit();
    }
}

const Vector<Lanes>& AgentTable::lanes_of_tree(std::uint32_t tree) {
    lanes_by_tree_.resize(std::max(lanes_by_tree_.size(), std::size_t{tree} + 1));
    Vector<Lanes>& lanes = lanes_by_tree_[tree];
    if (lanes.empty()) {
        lanes.resize(pages_.size());
        for_each([&](Agent agent) {
            lanes[agent.index / lanes_per_page] |= agent.slot().tree == tree ? agent.bit() : 0;
        });
    }
    return lanes;
}

void AgentTable::erase(Agent agent) {
    unlist(agent);
    AgentPage& page = *agent.page;
    page.clear_mail(agent.lane());
    page.wake(agent.lane());
    for (Lanes* lanes : {&page.active, &page.paused, &page.rescheduled, &page.scaled}) {
        *lanes &= ~agent.bit();
    }
    // Generation 0 is skipped, so that no handle is null.
    agent.slot() = {.generation = std::max(agent.slot().generation + 1, std::uint32_t{1})};
    free_slots_.push_back(agent.index);
}

}  // namespace graft::detail
