#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <graft/observer.hpp>

#include "scenario/inline_files.hpp"

namespace graft::scenario {

/// Which nodes and transitions of their files some scenarios reach. All uses of a subtree count together. A
/// node that a `reload` step keeps stays the node that it was; one that it adds counts by itself.
class Coverage : public Observer {
public:
    /// A node, service, state or transition of a file.
    struct Part {
        Location location;
        /// Such as `"Chase"` or `the transition to "patrol"`.
        std::string what;
        bool is_transition = false;
        bool is_reached = false;
    };

    /// Call it for each agent of each new world. `files` are the world's, and must last while the agent
    /// ticks.
    void follow(WorldBase& world, AgentId agent, const InlineFiles& files);

    /// In order of file and position.
    [[nodiscard]] std::vector<Part> parts() const;
    /// Whether a scenario ran that file, or a text of its own in that file's place.
    [[nodiscard]] bool has_run(const std::string& path) const;

private:
    /// The parts of one version of a file, by line and column.
    using Text = std::map<std::pair<int, int>, Part*>;
    /// The parts of one node of an agent's outline.
    struct NodeParts {
        Part* node = nullptr;
        std::vector<Part*> transitions{};
    };

    void on_trace(const Trace& trace) override;
    void on_outline_changed(AgentId agent, std::span<const NodeIndex> kept) override;

    /// `earlier` is the part that a reload made this one from, or null.
    Part* part_at(const Location& location, Part* earlier, std::string what, bool is_transition);
    /// `earlier` is of the node that a reload made this one from, or is empty.
    NodeParts parts_of(const Outline& outline, NodeIndex index, const NodeParts& earlier);

    std::deque<Part> parts_;
    /// By InlineFiles::identify().
    std::map<std::string, Text> texts_;
    std::set<std::string> real_paths_;

    const InlineFiles* files_ = nullptr;
    std::map<AgentId, std::vector<NodeParts>> current_;
    /// By the outline's paths.
    std::map<std::string, Text*> current_texts_;
};

}  // namespace graft::scenario
