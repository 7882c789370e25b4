// Objects of types that are known only at run time, each in one allocation with the count of its owners.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "base/account.hpp"
#include "base/block_space.hpp"

namespace graft::detail {

struct Tail {
    std::size_t size;
    std::size_t alignment;
    /// The allocator writes the tail's address here.
    void** place;
};

/// Gives std::allocate_shared() its one T, with more bytes behind it.
template <class T>
struct TailAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard library's name.

    explicit TailAllocator(Tail wanted) : tail(wanted) {}
    template <class Other>
    // NOLINTNEXTLINE(google-explicit-constructor): std::allocate_shared() converts it.
    TailAllocator(const TailAllocator<Other>& other) noexcept : tail(other.tail) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        void* const memory = Account::allocate(tail_offset(count) + tail.size, alignment());
        *tail.place = static_cast<std::byte*>(memory) + tail_offset(count);
        return static_cast<T*>(memory);
    }
    void deallocate(T* memory, std::size_t count) noexcept {
        Account::deallocate(memory, tail_offset(count) + tail.size, alignment());
    }
    template <class Other>
    bool operator==(const TailAllocator<Other>& other) const noexcept {
        return tail.size == other.tail.size && tail.alignment == other.tail.alignment;
    }

    [[nodiscard]] std::size_t tail_offset(std::size_t count) const {
        return align_up(count * sizeof(T), tail.alignment);
    }
    [[nodiscard]] std::size_t alignment() const { return std::max(alignof(T), tail.alignment); }

    Tail tail;
};

template <class Destroy>
struct RawObjectOwner {
    explicit RawObjectOwner(Destroy how) : destroy(how) {}
    RawObjectOwner(const RawObjectOwner&) = delete;
    RawObjectOwner& operator=(const RawObjectOwner&) = delete;
    ~RawObjectOwner() {
        if (object != nullptr) {
            destroy(object);
        }
    }

    Destroy destroy;
    /// It is null until the object has been made.
    void* object = nullptr;
};

/// `construct(void*)` makes it in place, and `destroy(void*)` ends it.
template <class Construct, class Destroy>
[[nodiscard]] std::shared_ptr<void> make_raw_object(std::size_t size, std::size_t alignment,
                                                    const Construct& construct, Destroy destroy) {
    using Owner = RawObjectOwner<Destroy>;
    void* place = nullptr;
    const auto owner = std::allocate_shared<Owner>(TailAllocator<Owner>{{size, alignment, &place}}, destroy);
    construct(place);
    owner->object = place;
    return {owner, place};
}

}  // namespace graft::detail
