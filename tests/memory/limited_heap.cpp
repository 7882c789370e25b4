#include "limited_heap.hpp"

#include <cstdlib>
#include <new>

void* operator new(std::size_t size, const std::nothrow_t& /*nothrow*/) noexcept {
    if (allocations_left == 0) {
        return nullptr;
    }
    --allocations_left;
    ++blocks_in_use;
    return std::malloc(size);
}

void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept {
    blocks_in_use -= memory != nullptr ? 1 : 0;
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
