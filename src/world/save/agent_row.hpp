#pragma once

#include <cstdint>

namespace graft::detail {

/// A slot is saved as one list, its *row*. A free slot's has only the first two of these:
///
///   its generation; how many generations it has skipped; its tree's place in the save; its entity; its
///   generator; how far its clock is behind the save's; a map of what few agents have; then a label and a
///   value for each Entry
inline constexpr std::uint64_t free_row_length = 2;
inline constexpr std::uint64_t row_head_length = 7;

/// Something that differs from a fresh block. Each is about a node, but for Key, which is about one of the
/// outline's keys. Those from Sleep on are in tree order.
enum class Entry : std::uint8_t {
    Key,  ///< It was written, with this value.
    Memory,
    Timer,
    PassedGuard,
    Sleep,  ///< It belongs to the next entry.
    RunningWithState,
    Running,
    Waiting,
    Succeeded,
    Failed,
};

inline constexpr std::uint64_t entry_kinds = 16;

[[nodiscard]] constexpr std::uint64_t label_of(Entry entry, std::uint64_t index) {
    return (index * entry_kinds) + static_cast<std::uint64_t>(entry);
}

}  // namespace graft::detail
