#include "agents/block_pool.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace graft::detail {

namespace {

constexpr std::size_t largest_chunk = std::size_t{64} << 10U;

}  // namespace

std::byte* BlockPool::allocate() {
    if (free_ != nullptr) {
        std::byte* const block = free_;
        std::memcpy(static_cast<void*>(&free_), block, sizeof free_);
        return block;
    }
    if (left_in_chunk_ == 0) {
        // Chunks double, so that a tree with one agent wastes little.
        const std::size_t doubled = chunks_.empty() ? 0 : 2 * chunks_.back().size() * sizeof(Unit);
        left_in_chunk_ = std::max<std::size_t>(1, std::min(doubled, largest_chunk) / block_size_);
        const std::size_t units = ((left_in_chunk_ * block_size_) + sizeof(Unit) - 1) / sizeof(Unit);
        next_ = reinterpret_cast<std::byte*>(chunks_.emplace_back(units).data());
    }
    --left_in_chunk_;
    return std::exchange(next_, next_ + block_size_);
}

void BlockPool::release(std::byte* block) {
    std::memcpy(block, static_cast<const void*>(&free_), sizeof free_);
    free_ = block;
}

}  // namespace graft::detail
