#include "limited_heap.hpp"

#include <cstdlib>
#include <new>

void* operator new(std::size_t size) {
    if (allocations_left == 0) {
        throw std::bad_alloc{};
    }
    --allocations_left;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
