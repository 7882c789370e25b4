#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "base/containers.hpp"
#include "base/inlining.hpp"
#include "engine/program/program.hpp"

namespace graft::detail {

/// Raw memory that is aligned for anything in a block.
struct alignas(16) StorageUnit {
    std::byte bytes[16];  // NOLINT(modernize-avoid-c-arrays)
};

[[nodiscard]] constexpr std::size_t units_for(std::size_t bytes) {
    return (bytes + sizeof(StorageUnit) - 1) / sizeof(StorageUnit);
}

/// Blocks of one size, side by side in chunks that never move.
class BlockPool {
public:
    /// What is in use. With the bytes of those chunks, it is all of the pool's state.
    struct Mark {
        std::size_t chunks = 0;
        std::size_t used_in_last = 0;
        /// Each free block begins with the address of the next.
        std::byte* free = nullptr;
        std::size_t blocks = 0;
    };

    explicit BlockPool(const BlockLayout& layout);
    [[nodiscard]] bool suits(const BlockLayout& layout) const;

    [[nodiscard]] GRAFT_ALWAYS_INLINE std::byte* allocate() {
        ++mark_.blocks;
        if (mark_.free != nullptr) {
            return std::exchange(mark_.free, next_free(mark_.free));
        }
        if (is_last_chunk_full()) {
            begin_chunk();
        }
        return &chunks_[mark_.chunks - 1]
                    .blocks[std::exchange(mark_.used_in_last, mark_.used_in_last + block_size_)];
    }
    /// Whether allocate() would ask for no memory.
    [[nodiscard]] bool has_room() const {
        return mark_.free != nullptr || !is_last_chunk_full() || mark_.chunks < chunks_.size();
    }
    /// Returns at least the bytes that allocate() would ask for.
    [[nodiscard]] std::size_t bytes_to_add() const;
    void release(std::byte* block);
    /// If at least half of its blocks are free, it frees the chunks that have none in use. No earlier mark
    /// holds afterwards.
    void trim();

    [[nodiscard]] std::size_t blocks_in_use() const { return mark_.blocks; }
    /// These are all its chunks.
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] const Mark& mark() const { return mark_; }
    /// `mark` is an earlier one of this pool, or an empty one.
    void go_back_to(const Mark& mark) { mark_ = mark; }
    /// The part of a chunk that has been handed out.
    [[nodiscard]] std::span<std::byte> used_part(std::size_t chunk) const;

private:
    struct Chunk {
        Vector<StorageUnit> storage;
        std::span<std::byte> blocks;
        /// Only trim() counts these.
        std::size_t free_bytes = 0;
    };

    [[nodiscard]] static std::byte* next_free(const std::byte* block) {
        std::byte* next = nullptr;
        std::memcpy(static_cast<void*>(&next), block, sizeof next);
        return next;
    }
    [[nodiscard]] bool is_last_chunk_full() const {
        return mark_.chunks == 0 || mark_.used_in_last == chunks_[mark_.chunks - 1].blocks.size();
    }
    void begin_chunk();
    [[nodiscard]] std::size_t next_chunk_bytes() const;
    void add_to_free_list(std::byte* block);

    std::size_t block_size_;
    Vector<Chunk> chunks_;
    Mark mark_;
};

}  // namespace graft::detail
