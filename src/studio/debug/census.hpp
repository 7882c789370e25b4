#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <graft/world.hpp>

namespace graft::debug {

/// Every agent, with its name, its tree and what it is doing. The texts share one string, so that a roster of
/// any size is quick to free.
struct Roster {
    struct Row {
        AgentId agent;
        /// Where each text ends. It begins where the one before ends.
        std::size_t name_end;
        std::size_t tree_end;
        std::size_t activity_end;
    };
    std::vector<Row> rows;
    std::string text;
};

/// Makes rosters a slice at a time, so that no frame pays for a whole crowd.
class Census {
public:
    explicit Census(std::function<std::string(AgentId)> agent_name) : agent_name_(std::move(agent_name)) {}

    /// Returns the roster if this slice completes one.
    [[nodiscard]] std::shared_ptr<const Roster> advance(const WorldBase& world);
    /// Empty if the game gives none.
    [[nodiscard]] std::string name_of(AgentId agent) const;

private:
    void add_row(const WorldBase& world, AgentId agent);

    std::function<std::string(AgentId)> agent_name_;
    std::chrono::steady_clock::time_point last_start_;
    std::chrono::steady_clock::time_point last_slice_;
    std::vector<AgentId> agents_;
    std::size_t done_ = 0;
    std::shared_ptr<Roster> roster_;
};

}  // namespace graft::debug
