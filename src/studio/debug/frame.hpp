// What the game's thread notes of an agent. None of it changes once made, so any thread may read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/observer.hpp>

namespace graft::debug {

/// One of the trees that an agent has run.
struct TreeVersion {
    /// Counts from 1 for each agent.
    std::uint64_t number = 0;
    Outline outline;
    /// After a reload: for each node of the version before, its index in this one.
    std::vector<NodeIndex> kept{};
};

enum class FrameKind : std::uint8_t {
    Tick,
    Idle,    ///< The world ticked, but the agent slept or was not due.
    Paused,  ///< The world ticked, but the game has paused the agent.
    Look,    ///< Between ticks: the first sight of the agent, or a change from outside.
    Reset,   ///< The halts of a reset.
    Unload,  ///< The halts of a reload, in the old tree.
    Reload,  ///< After a reload, whether applied or refused.
    Removed,
    Replaced,  ///< The halts of a subtree whose key now holds another tree.
    Restored,  ///< A save or a snapshot has replaced the agent's state.
};

struct LogLine {
    LogLevel level;
    std::string text;
};

/// Each key's value as JSON, scope after scope.
using Values = std::vector<std::string>;

struct Frame {
    FrameKind kind = FrameKind::Tick;
    AgentId agent;
    /// How many ticks the debugger has seen.
    std::uint64_t tick = 0;
    Time time{};
    std::shared_ptr<const TreeVersion> tree;
    std::vector<NodeIndex> running{};
    /// Shared with the frame before, unless one differs.
    std::shared_ptr<const Values> values{};
    std::vector<Step> steps{};
    std::vector<Event> events{};
    std::vector<std::string> event_data{};
    std::shared_ptr<const ReloadReport> reload{};
    /// The index of the step that hit a breakpoint.
    std::optional<std::size_t> breakpoint{};
    /// What was logged about the agent since the frame before.
    std::vector<LogLine> log{};
    /// An event that a page has just sent, and that the agent's next tick will see.
    std::string sent{};
};

/// It leaves out the values, which frames share.
[[nodiscard]] inline std::size_t bytes_of(const Frame& frame) {
    std::size_t bytes = sizeof(Frame) + (frame.running.size() * sizeof(NodeIndex));
    for (const Step& step : frame.steps) {
        bytes += sizeof(Step) + step.explanation().size();
        for (const TestedValue& value : step.tested()) {
            bytes += sizeof(TestedValue) + value.json.size();
        }
    }
    for (const LogLine& line : frame.log) {
        bytes += sizeof(LogLine) + line.text.size();
    }
    return bytes;
}

using FramePtr = std::shared_ptr<const Frame>;

}  // namespace graft::debug
