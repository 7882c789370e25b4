#pragma once

#include <cstddef>
#include <vector>

namespace graft::detail {

/// Blocks of one size, side by side in chunks that never move.
class BlockPool {
public:
    explicit BlockPool(std::size_t block_size) : block_size_(block_size) {}

    /// Aligned for anything that a block may hold, provided that the size is a multiple of that alignment.
    [[nodiscard]] std::byte* allocate();
    void release(std::byte* block);

private:
    struct alignas(16) Unit {
        std::byte bytes[16];  // NOLINT(modernize-avoid-c-arrays): raw storage.
    };

    std::size_t block_size_;
    std::vector<std::vector<Unit>> chunks_;
    std::byte* next_ = nullptr;
    std::size_t left_in_chunk_ = 0;
    /// Each free block begins with the address of the next.
    std::byte* free_ = nullptr;
};

}  // namespace graft::detail
