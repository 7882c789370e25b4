// Hooks that show a world's ticks in the game's profiler.
#pragma once

#include <cstdint>

#include <graft/fwd.hpp>

namespace graft {

enum class ZoneKind : std::uint8_t {
    Tick,  ///< One call of World::tick() or tick_parallel().
    Tree,  ///< The turns of some agents of one tree, which follow each other in a tick.
    Node,  ///< One tick of one of the game's own nodes or services, with its `start` if that is due.
};

/// A stretch of work. Its texts are UTF-8 and end in a NUL. They are valid until the zone ends.
class Zone {
public:
    [[nodiscard]] ZoneKind kind() const noexcept { return kind_; }
    /// This is "graft::tick", the tree's path, or the node's type.
    [[nodiscard]] const char* name() const noexcept { return name_; }
    /// These two say where a tree file has the node, or the tree's root. For a tick, they are "" and 0.
    [[nodiscard]] const char* file() const noexcept { return file_; }
    [[nodiscard]] int line() const noexcept { return line_; }

private:
    friend struct detail::Access;
    Zone(ZoneKind kind, const char* name, const char* file, int line) noexcept
        : kind_(kind), name_(name), file_(file), line_(line) {}

    ZoneKind kind_;
    const char* name_;
    const char* file_;
    int line_;
};

/// On each thread, zones nest: the last to begin is the first to end. In a parallel tick, the game's threads
/// call it at once. It must not call the world.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// What it returns is handed to end(), as for a start time or the profiler's own handle.
    virtual std::uint64_t begin(const Zone& zone) noexcept = 0;
    virtual void end(const Zone& zone, std::uint64_t begun) noexcept = 0;
};

}  // namespace graft
