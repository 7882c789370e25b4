#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

constexpr std::size_t header_size = 16;

std::atomic<std::int64_t> allocation_count = 0;
std::atomic<std::int64_t> live_bytes = 0;

/// The size is kept just before the address handed out.
void* allocate(std::size_t size, std::size_t alignment) {
    const std::size_t lead = std::max(alignment, header_size);
    void* const base = std::aligned_alloc(lead, lead + ((size + lead - 1) / lead * lead));
    if (base == nullptr) {
        throw std::bad_alloc{};
    }
    std::byte* const address = static_cast<std::byte*>(base) + lead;
    const auto counted = static_cast<std::int64_t>(size + header_size);
    std::memcpy(address - sizeof counted, &counted, sizeof counted);
    allocation_count.fetch_add(1, std::memory_order_relaxed);
    live_bytes.fetch_add(counted, std::memory_order_relaxed);
    return address;
}

void release(void* address, std::size_t alignment) {
    if (address != nullptr) {
        std::int64_t counted = 0;
        std::memcpy(&counted, static_cast<std::byte*>(address) - sizeof counted, sizeof counted);
        live_bytes.fetch_sub(counted, std::memory_order_relaxed);
        std::free(static_cast<std::byte*>(address) - std::max(alignment, header_size));
    }
}

}  // namespace

bench::HeapUse bench::heap_use() {
    return {allocation_count.load(), live_bytes.load()};
}

// The array and nothrow forms call these.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
    return allocate(size, header_size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* address) noexcept {
    release(address, header_size);
}
void operator delete(void* address, std::size_t /*size*/) noexcept {
    release(address, header_size);
}
void operator delete(void* address, std::align_val_t alignment) noexcept {
    release(address, static_cast<std::size_t>(alignment));
}
void operator delete(void* address, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    release(address, static_cast<std::size_t>(alignment));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
