#include "world/agents/block_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/prefetch.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t largest_chunk = std::size_t{64} << 10U;
constexpr std::size_t large_block = 512;

std::size_t room_for(const BlockLayout& layout) {
    if (layout.size <= cache_line) {
        return std::bit_ceil(layout.size);  // So that none lies across two lines.
    }
    // Large blocks get some room to grow, so that most edits of their tree still fit.
    return layout.size < large_block ? layout.size
                                     : align_up(layout.size + (layout.size / 8), sizeof(StorageUnit));
}

}  // namespace

BlockPool::BlockPool(const BlockLayout& layout) : block_size_(room_for(layout)) {}

bool BlockPool::suits(const BlockLayout& layout) const {
    const bool is_near = layout.size <= block_size_ && layout.size > block_size_ * 3 / 4;
    return (is_near || room_for(layout) == block_size_) && block_size_ % layout.alignment == 0;
}

std::size_t BlockPool::next_chunk_bytes() const {
    // Chunks double, so that a tree with one agent wastes little.
    const std::size_t doubled = chunks_.empty() ? 0 : 2 * chunks_.back().blocks.size();
    return std::max<std::size_t>(1, std::min(doubled, largest_chunk) / block_size_) * block_size_;
}

std::size_t BlockPool::bytes_to_add() const {
    return has_room() ? 0
                      : next_chunk_bytes() + cache_line + most_receipt_bytes +
                            bytes_to_hold(chunks_, chunks_.size() + 1);
}

std::size_t BlockPool::bytes() const {
    std::size_t units = 0;
    for (const Chunk& chunk : chunks_) {
        units += chunk.storage.size();
    }
    return units * sizeof(StorageUnit);
}

void BlockPool::begin_chunk() {
    if (mark_.chunks == chunks_.size()) {
        const std::size_t bytes = next_chunk_bytes();
        Chunk& chunk = chunks_.emplace_back(Chunk{Vector<StorageUnit>(units_for(bytes + cache_line)), {}});
        const std::span<std::byte> storage = std::as_writable_bytes(std::span{chunk.storage});
        const auto address = reinterpret_cast<std::uintptr_t>(storage.data());
        chunk.blocks = storage.subspan(align_up(address, cache_line) - address, bytes);
    }
    mark_ = {.chunks = mark_.chunks + 1, .blocks = mark_.blocks};
}

void BlockPool::add_to_free_list(std::byte* block) {
    std::memcpy(block, static_cast<const void*>(&mark_.free), sizeof mark_.free);
    mark_.free = block;
}

void BlockPool::release(std::byte* block) {
    add_to_free_list(block);
    --mark_.blocks;
}

void BlockPool::trim() {
    chunks_.resize(mark_.chunks);
    std::size_t bytes = 0;
    for (Chunk& chunk : chunks_) {
        bytes += chunk.blocks.size();
        chunk.free_bytes = 0;
    }
    if (chunks_.empty() || 2 * mark_.blocks * block_size_ > bytes) {
        return;
    }
    // With the rest of the last chunk among the free blocks, the chunks' order no longer matters.
    for (; mark_.used_in_last < chunks_.back().blocks.size(); mark_.used_in_last += block_size_) {
        add_to_free_list(&chunks_.back().blocks[mark_.used_in_last]);
    }
    const auto start_of = [](const Chunk& chunk) { return chunk.blocks.data(); };
    std::ranges::sort(chunks_, {}, start_of);
    const auto chunk_of = [&](std::byte* block) -> Chunk& {
        return *std::prev(std::ranges::upper_bound(chunks_, block, {}, start_of));
    };
    const auto is_unused = [](const Chunk& chunk) { return chunk.free_bytes == chunk.blocks.size(); };
    for (std::byte* block = mark_.free; block != nullptr; block = next_free(block)) {
        chunk_of(block).free_bytes += block_size_;
    }
    for (std::byte* next = std::exchange(mark_.free, nullptr); next != nullptr;) {
        if (std::byte* const block = std::exchange(next, next_free(next)); !is_unused(chunk_of(block))) {
            add_to_free_list(block);
        }
    }
    std::erase_if(chunks_, is_unused);
    mark_.chunks = chunks_.size();
    mark_.used_in_last = chunks_.empty() ? 0 : chunks_.back().blocks.size();
}

std::span<std::byte> BlockPool::used_part(std::size_t chunk) const {
    const std::span<std::byte> blocks = chunks_[chunk].blocks;
    return chunk + 1 == mark_.chunks ? blocks.first(mark_.used_in_last) : blocks;
}

}  // namespace graft::detail
