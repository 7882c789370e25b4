#include "world/observe/subscriptions.hpp"

#include <algorithm>
#include <utility>

#include "world/observe/outline_builder.hpp"

namespace graft::detail {

namespace {

using Watch = Subscriptions::Watch;

std::size_t slot_watched(const Watch& watch) {
    return static_cast<std::uint32_t>(watch.agent.bits());
}

/// Those of the agent, and of any stale handle to its slot.
auto in_slot_of(auto& watches, AgentId agent) {
    const std::size_t slot = slot_watched({agent, nullptr});
    return std::pair{std::ranges::lower_bound(watches, slot, {}, slot_watched),
                     std::ranges::upper_bound(watches, slot, {}, slot_watched)};
}

}  // namespace

void Subscriptions::add(Watch watch) {
    if (!has(watch)) {
        watches_.insert(in_slot_of(watches_, watch.agent).second, watch);
    }
}

void Subscriptions::remove(Watch watch) {
    const auto [first, end] = in_slot_of(watches_, watch.agent);
    watches_.erase(std::remove(first, end, watch), end);
}

void Subscriptions::forget(const Observer& observer) {
    std::erase_if(watches_, [&](const Watch& watch) { return watch.observer == &observer; });
}

void Subscriptions::forget(AgentId agent) {
    const auto [first, end] = in_slot_of(watches_, agent);
    watches_.erase(std::remove_if(first, end, [&](const Watch& watch) { return watch.agent == agent; }), end);
}

bool Subscriptions::has(Watch watch) const {
    const auto [first, end] = in_slot_of(watches_, watch.agent);
    return std::find(first, end, watch) != end;
}

bool Subscriptions::search(AgentId agent) const {
    const auto [first, end] = in_slot_of(watches_, agent);
    return std::ranges::find(first, end, agent, &Watch::agent) != end;
}

bool Subscriptions::search(std::size_t first_slot, std::size_t end_slot) const {
    const auto first = std::ranges::lower_bound(watches_, first_slot, {}, slot_watched);
    return first != watches_.end() && slot_watched(*first) < end_slot;
}

Subscriptions::Tree& Subscriptions::tree_at(TreeIndex tree) {
    trees_.resize(library_.size());
    return trees_[tree];
}

const Outline& Subscriptions::outline(TreeIndex tree) {
    std::optional<Outline>& outline = tree_at(tree).outline;
    if (!outline) {
        outline = build_outline(library_, tree);
    }
    return *outline;
}

void Subscriptions::prepare(TreeIndex tree) {
    if (!tree_at(tree).traced) {
        trees_[tree].traced = std::make_unique<const TracedTree>(library_.program(tree), outline(tree));
    }
}

void Subscriptions::forget_version(TreeIndex tree) {
    tree_at(tree) = {};
}

}  // namespace graft::detail
