// A strand is a part of a tree with one thread of control: flow nodes, and the nodes with hooks directly
// below them. Each child of a node with hooks begins a strand of its own. All that an agent stores for the
// flow nodes of a strand is one cursor.
#pragma once

#include <cstdint>
#include <optional>

#include <graft/handles.hpp>
#include <graft/status.hpp>

namespace graft::detail {

/// How a strand last ended, or the node at which it goes on.
enum class Cursor : std::uint32_t { Fresh = 0, Succeeded = 1, Failed = 2, FirstActive = 4 };

[[nodiscard]] constexpr std::uint32_t bits_of(Cursor cursor) {
    return static_cast<std::uint32_t>(cursor);
}

/// The node, which has hooks, is running.
[[nodiscard]] constexpr Cursor running_at(NodeIndex node) {
    return Cursor{bits_of(Cursor::FirstActive) + (2 * node)};
}

/// The node is not running, but its ancestors are, and resume at it. Only a reload leaves a strand so.
[[nodiscard]] constexpr Cursor waiting_at(NodeIndex node) {
    return Cursor{bits_of(running_at(node)) + 1};
}

[[nodiscard]] constexpr bool is_active(Cursor cursor) {
    return cursor >= Cursor::FirstActive;
}

[[nodiscard]] constexpr bool is_running(Cursor cursor) {
    return is_active(cursor) && bits_of(cursor) % 2 == 0;
}

[[nodiscard]] constexpr bool has_finished(Cursor cursor) {
    return cursor == Cursor::Succeeded || cursor == Cursor::Failed;
}

/// For an active cursor.
[[nodiscard]] constexpr NodeIndex node_of(Cursor cursor) {
    return (bits_of(cursor) - bits_of(Cursor::FirstActive)) / 2;
}

/// For a cursor that is not Fresh.
[[nodiscard]] constexpr Status status_of(Cursor cursor) {
    if (is_active(cursor)) {
        return Status::Running;
    }
    return cursor == Cursor::Succeeded ? Status::Success : Status::Failure;
}

[[nodiscard]] constexpr std::optional<Status> last_status(Cursor cursor) {
    return cursor == Cursor::Fresh ? std::nullopt : std::optional{status_of(cursor)};
}

}  // namespace graft::detail
