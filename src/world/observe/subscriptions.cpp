#include "world/observe/subscriptions.hpp"

#include <algorithm>
#include <utility>

#include "base/float_mode.hpp"
#include "base/known.hpp"

namespace graft::detail {

namespace {

std::size_t observed_slot(const Subscription& subscription) {
    return static_cast<std::uint32_t>(subscription.agent.bits());
}

auto first_from(auto& subscriptions, std::size_t slot) {
    return std::ranges::partition_point(
        subscriptions, [slot](const Subscription& each) { return observed_slot(each) < slot; });
}

/// Returns the subscriptions of the agent, and of any stale handle to its slot.
auto in_slot_of(auto& subscriptions, AgentId agent) {
    const std::size_t slot = observed_slot({agent, nullptr});
    const auto first = first_from(subscriptions, slot);
    return std::pair{first, std::find_if(first, subscriptions.end(), [slot](const Subscription& each) {
                         return observed_slot(each) != slot;
                     })};
}

}  // namespace

void Subscriptions::add(Subscription subscription) {
    if (!has(subscription)) {
        by_slot_.insert(in_slot_of(by_slot_, subscription.agent).second, subscription);
    }
}

void Subscriptions::remove(Subscription subscription) {
    const auto [first, end] = in_slot_of(by_slot_, subscription.agent);
    by_slot_.erase(std::remove(first, end, subscription), end);
}

void Subscriptions::forget(const Observer* observer) {
    std::erase_if(by_slot_,
                  [&](const Subscription& subscription) { return subscription.observer == observer; });
}

void Subscriptions::forget(AgentId agent) {
    const auto [first, end] = in_slot_of(by_slot_, agent);
    by_slot_.erase(
        std::remove_if(first, end,
                       [&](const Subscription& subscription) { return subscription.agent == agent; }),
        end);
}

bool Subscriptions::has(Subscription subscription) const {
    const auto [first, end] = in_slot_of(by_slot_, subscription.agent);
    return std::find(first, end, subscription) != end;
}

bool Subscriptions::search(AgentId agent) const {
    const auto [first, end] = in_slot_of(by_slot_, agent);
    return std::ranges::find(first, end, agent, &Subscription::agent) != end;
}

bool Subscriptions::search(std::size_t first_slot, std::size_t end_slot) const {
    const auto first = first_from(by_slot_, first_slot);
    return first != by_slot_.end() && observed_slot(*first) < end_slot;
}

Subscriptions::Tree& Subscriptions::tree_at(TreeIndex tree) {
    trees_.resize(library_.size());
    return trees_[tree];
}

const Outline& Subscriptions::outline(TreeIndex tree) {
    std::optional<Outline>& outline = tree_at(tree).outline;
    if (!outline) {
        // The numbers in the files are parsed again.
        in_default_float_mode([&] { outline = library_.outline(tree); });
    }
    return known(outline);
}

void Subscriptions::prepare([[maybe_unused]] TreeIndex tree) {
    if constexpr (has_observers) {
        if (!tree_at(tree).traced) {
            trees_[tree].traced = std::make_unique<const TracedTree>(library_.program(tree), outline(tree));
        }
    }
}

void Subscriptions::forget_version(TreeIndex tree) {
    tree_at(tree) = {};
}

}  // namespace graft::detail
