#include "studio/debug/census.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <graft/outline.hpp>

namespace graft::debug {

namespace {

/// A slice is this part of the time since the last one, so a slow game's list keeps up as well as a fast
/// one's.
constexpr int frame_per_slice = 64;
constexpr std::chrono::nanoseconds shortest_slice = std::chrono::microseconds{250};
constexpr std::chrono::nanoseconds longest_slice = std::chrono::milliseconds{4};
/// A larger roster is made less often, which bounds what a page must take in.
constexpr std::chrono::microseconds rest_for_each_agent{100};
constexpr std::chrono::microseconds least_rest{250'000};
constexpr std::size_t most_parts_of_activity = 4;

/// Its current states, then its running leaves.
std::string activity_of(const WorldBase& world, AgentId agent) {
    std::vector<std::string> parts = world.states(agent);
    for (const NodeInfo& action : world.running_actions(agent)) {
        parts.push_back(action.type());
    }
    parts.resize(std::min(parts.size(), most_parts_of_activity));
    if (world.is_paused(agent)) {
        parts.emplace_back("paused");
    }
    std::string activity;
    for (const std::string& part : parts) {
        activity += (activity.empty() ? "" : ", ") + part;
    }
    return activity;
}

}  // namespace

std::string Census::name_of(AgentId agent) const {
    try {
        return agent_name_ ? agent_name_(agent) : "";
    } catch (...) {
        return "(agent_name threw)";
    }
}

void Census::add_row(const WorldBase& world, AgentId agent) {
    const auto append = [&](const std::string& text) { return roster_->text.append(text).size(); };
    roster_->rows.push_back({agent, append(name_of(agent)), append(world.outline(world.tree(agent)).path()),
                             append(activity_of(world, agent))});
}

std::shared_ptr<const Roster> Census::advance(const WorldBase& world) {
    const auto start = std::chrono::steady_clock::now();
    const std::chrono::nanoseconds frame_time = start - std::exchange(last_slice_, start);
    const auto slice_time = std::clamp(frame_time / frame_per_slice, shortest_slice, longest_slice);
    if (!roster_) {
        const auto rest = rest_for_each_agent * static_cast<std::int64_t>(world.agent_count());
        if (start < last_start_ + std::max(least_rest, rest)) {
            return nullptr;
        }
        agents_ = world.agents();
        done_ = 0;
        roster_ = std::make_shared<Roster>();
        roster_->rows.reserve(agents_.size());
        last_start_ = start;
    }
    while (done_ < agents_.size()) {
        if (const AgentId agent = agents_[done_++]; world.contains(agent)) {
            add_row(world, agent);
        }
        if (done_ % 16 == 0 && std::chrono::steady_clock::now() - start > slice_time) {
            return nullptr;
        }
    }
    return std::exchange(roster_, nullptr);
}

}  // namespace graft::debug
