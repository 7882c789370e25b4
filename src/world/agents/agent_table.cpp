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
    if (std::uint32_t& generation = at(index).slot().generation;
        index < skips_.size() && generation < skips_[index].first_unused) {
        skips_[index].skipped += skips_[index].first_unused - generation;
        generation = skips_[index].first_unused;
    }
    return occupy(index, block, tree);
}

std::size_t AgentTable::bytes_to_add(std::uint32_t tree) const {
    const bool needs_page = free_slots_.empty() && used_slots_ / lanes_per_page == pages_.size();
    const std::size_t pages = pages_.size() + (needs_page ? 1 : 0);
    const bool is_listed = tree < lanes_by_tree_.size() && !lanes_by_tree_[tree].empty();
    return (needs_page ? sizeof(AgentPage) + most_receipt_bytes : 0) + bytes_to_hold(pages_, pages) +
           (is_listed ? bytes_to_hold(lanes_by_tree_[tree], pages) : 0);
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

Agent AgentTable::occupy(std::uint32_t index, std::byte* block, std::uint32_t tree) {
    const Agent agent = at(index);
    agent.slot().block = block;
    set_tree(agent, tree);
    header_of(block).slot = index;
    agent.wake();
    return agent;
}

void AgentTable::set_tree(Agent agent, std::uint32_t tree) {
    note_membership(agent, false);
    agent.slot().tree = tree & 0x3fff'ffffU;
    note_membership(agent, true);
}

void AgentTable::note_membership(Agent agent, bool is_member) {
    if (const std::uint32_t tree = agent.slot().tree;
        tree < lanes_by_tree_.size() && !lanes_by_tree_[tree].empty()) {
        lanes_by_tree_[tree].resize(pages_.size());
        Lanes& lanes = lanes_by_tree_[tree][agent.index / lanes_per_page];
        lanes = is_member ? lanes | agent.bit() : lanes & ~agent.bit();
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
    note_membership(agent, false);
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
