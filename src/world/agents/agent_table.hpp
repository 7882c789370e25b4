#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <graft/handles.hpp>

#include "base/containers.hpp"
#include "base/inlining.hpp"
#include "world/agents/agent_page.hpp"

namespace graft::detail {

/// One slot of the table. It stays valid for as long as the table lives.
struct Agent {
    AgentPage* page = nullptr;
    std::uint32_t index = 0;

    explicit operator bool() const { return page != nullptr; }
    [[nodiscard]] unsigned lane() const { return index % lanes_per_page; }
    [[nodiscard]] Lanes bit() const { return lane_bit(lane()); }
    [[nodiscard]] AgentSlot& slot() const { return page->slots[lane()]; }
    [[nodiscard]] std::byte* block() const { return slot().block; }
    [[nodiscard]] AgentId id() const {
        return AgentId::from_bits((std::uint64_t{slot().generation} << 32U) | index);
    }
    [[nodiscard]] bool is_awake() const { return (page->awake & bit()) != 0; }
    [[nodiscard]] bool is_paused() const { return (page->paused & bit()) != 0; }
    [[nodiscard]] bool is_scaled() const { return (page->scaled & bit()) != 0; }
    [[nodiscard]] bool is_throttled() const { return (page->throttled & bit()) != 0; }
    [[nodiscard]] bool is_rescheduled() const { return (page->rescheduled & bit()) != 0; }
    /// Returns null if no event is pending.
    [[nodiscard]] Mailbox* mail() const {
        return (page->has_mail & bit()) != 0 ? &page->mailbox(lane()) : nullptr;
    }
    void wake() const { page->wake(lane()); }
    void ask_for_mounting() const { page->needs_mounting |= bit(); }
};

struct GenerationSkip {
    /// The generations below this one were used before a load.
    std::uint32_t first_unused = 0;
    std::uint32_t skipped = 0;
};

/// All agents, in the order in which they tick. A new one takes the slot that was freed last.
class AgentTable {
public:
    /// The new agent is awake, but not yet active.
    GRAFT_ALWAYS_INLINE Agent add(std::byte* block, std::uint32_t tree) {
        if (needs_page()) {
            add_page();
        }
        const std::uint32_t index = free_slots_.empty() ? used_slots_++ : free_slots_.back();
        if (!free_slots_.empty()) {
            free_slots_.pop_back();
        }
        if (!skips_.empty()) {
            skip_used_generations(index);
        }
        return occupy(index, block, tree);
    }
    [[nodiscard]] std::size_t bytes_to_add(std::uint32_t tree) const;
    /// Whether add() would ask for no memory.
    [[nodiscard]] bool has_room(std::uint32_t tree) const {
        return !needs_page() && (!is_listed(tree) || lanes_by_tree_[tree].capacity() >= pages_.size());
    }
    void erase(Agent agent);
    /// Gives a free slot a block. The agent is awake, but not yet active.
    GRAFT_ALWAYS_INLINE Agent occupy(std::uint32_t index, std::byte* block, std::uint32_t tree) {
        const Agent agent = at(index);
        agent.slot() = {
            .block = block, .generation = agent.slot().generation, .tree = tree & AgentSlot::tree_mask};
        header_of(block).slot = index;
        agent.wake();
        if (is_listed(tree)) {
            list(agent);
        }
        return agent;
    }

    void set_tree(Agent agent, std::uint32_t tree);
    /// For each page, these are the agents of that tree. From the first call on, the list is kept up to date.
    [[nodiscard]] const Vector<Lanes>& lanes_of_tree(std::uint32_t tree);

    [[nodiscard]] std::uint32_t slot_count() const { return used_slots_; }
    /// The last slot is used first.
    [[nodiscard]] const Vector<std::uint32_t>& free_slots() const { return free_slots_; }
    /// Sizes the table for a save or a snapshot, whose loader then fills the pages in.
    void reshape(std::uint32_t slot_count, const Vector<std::uint32_t>& free_slots);

    /// Sees to it that no new agent gets a handle that `earlier`, the table before a load, has given out.
    void avoid_handles_of(const AgentTable& earlier);
    /// That makes a slot's generation skip ahead, by this much in all.
    [[nodiscard]] std::uint32_t skipped_generations(std::uint32_t index) const {
        return index < skips_.size() ? skips_[index].skipped : 0;
    }
    void set_skipped_generations(std::uint32_t index, std::uint32_t skipped);
    /// The handle that the agent would have without skips, so the same in every world that loads one save.
    [[nodiscard]] std::uint64_t stable_id(Agent agent) const {
        return agent.id().bits() - (std::uint64_t{skipped_generations(agent.index)} << 32U);
    }
    [[nodiscard]] const Vector<GenerationSkip>& skips() const { return skips_; }
    void set_skips(const Vector<GenerationSkip>& skips) { skips_ = skips; }

    /// Returns a null Agent for a stale handle.
    [[nodiscard]] Agent find(AgentId id) const {
        const auto index = static_cast<std::uint32_t>(id.bits());
        if (index >= used_slots_) {
            return {};
        }
        const Agent agent = at(index);
        return agent.block() != nullptr && agent.id() == id ? agent : Agent{};
    }

    [[nodiscard]] Agent at(std::uint32_t index) const {
        return {pages_[index / lanes_per_page].get(), index};
    }
    [[nodiscard]] std::size_t size() const { return used_slots_ - free_slots_.size(); }
    [[nodiscard]] std::size_t page_count() const { return pages_.size(); }
    [[nodiscard]] AgentPage& page(std::size_t index) const { return *pages_[index]; }

    /// `visit(Agent)` may add agents.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::uint32_t index = 0; index < used_slots_; ++index) {
            if (const Agent agent = at(index); agent.block() != nullptr) {
                visit(agent);
            }
        }
    }

private:
    [[nodiscard]] bool needs_page() const {
        return free_slots_.empty() && used_slots_ / lanes_per_page == pages_.size();
    }
    void add_page();
    void skip_used_generations(std::uint32_t index);
    [[nodiscard]] bool is_listed(std::uint32_t tree) const {
        return tree < lanes_by_tree_.size() && !lanes_by_tree_[tree].empty();
    }
    /// Puts the agent in the list of its tree, which must have one.
    void list(Agent agent);
    void unlist(Agent agent);

    Vector<std::unique_ptr<AgentPage>> pages_;
    /// By tree. A list is empty until it is asked for.
    Vector<Vector<Lanes>> lanes_by_tree_;
    std::uint32_t used_slots_ = 0;
    Vector<std::uint32_t> free_slots_;
    /// By slot. The list is empty until a save is loaded into a world that has had agents.
    Vector<GenerationSkip> skips_;
};

}  // namespace graft::detail
