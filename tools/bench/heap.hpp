// Counts the program's use of the heap, by replacing operator new.
#pragma once

#include <cstdint>

namespace bench {

struct HeapUse {
    std::int64_t allocations = 0;
    /// What is allocated now, with 16 bytes more for each allocation, as a typical allocator needs.
    std::int64_t bytes = 0;
};

[[nodiscard]] HeapUse heap_use();

}  // namespace bench
