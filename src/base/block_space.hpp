#pragma once

#include <cstddef>
#include <cstdint>

namespace graft::detail {

[[nodiscard]] constexpr std::size_t align_up(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// Hands out the offsets of an agent's block.
struct BlockSpace {
    std::size_t size = 0;
    std::size_t alignment = alignof(std::uint64_t);

    /// Adds room at the end, and returns its offset.
    std::uint32_t reserve(std::size_t bytes, std::size_t align) {
        const std::size_t offset = align_up(size, align);
        size = offset + bytes;
        alignment = align > alignment ? align : alignment;
        return static_cast<std::uint32_t>(offset);
    }
};

}  // namespace graft::detail
