#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include <graft/file_source.hpp>
#include <graft/handles.hpp>
#include <graft/reload_report.hpp>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming)
}

namespace graft {

enum class LogLevel : std::uint8_t { Info, Warning, Error };

struct WorldOptions {
    /// Starts one thread that polls the loaded files. Edits apply at the start of the next tick().
    bool hot_reload = false;
    /// That thread rests for this long between polls.
    std::chrono::milliseconds poll_interval{200};
    /// Where trees are read from; the disk if null.
    std::shared_ptr<FileSource> files{};
    /// This is called on the game's thread after each reload that was applied or refused, and as `Unchanged`
    /// when a refused edit is undone.
    std::function<void(const ReloadReport&)> on_reload{};
    /// Takes the log's lines, one call at a time. Without this or `logger` they go to standard error.
    std::function<void(LogLevel, std::string_view)> on_log{};
    /// A game that uses spdlog itself can give its own logger.
    std::shared_ptr<spdlog::logger> logger{};
    /// Where the world's memory comes from; the global heap if null.
    std::shared_ptr<Allocator> allocator{};
    /// It is told when each tick, tree and node of the game's begins and ends. See graft/profiler.hpp.
    std::shared_ptr<Profiler> profiler{};
};

struct SpawnOptions {
    /// The state of the agent's generator. Agents with the same seed make the same choices. Without one, it
    /// follows from the agent's handle: the same in every run, but not for every agent.
    std::optional<std::uint64_t> seed{};
    GroupId group = GroupId::None;
};

}  // namespace graft
