#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <new>

#include <graft/memory.hpp>

namespace graft::testing {

/// An allocator with a limit. It ends the program if it gets back anything else than it gave.
class Budget final : public Allocator {
public:
    void* allocate(std::size_t bytes, std::size_t alignment) noexcept override {
        if (used + bytes > limit) {
            return nullptr;
        }
        used += bytes;
        ++blocks;
        auto* const start = static_cast<std::byte*>(::operator new(bytes + room, std::align_val_t{room}));
        ::new (start) Label{bytes, alignment};
        return start + room;
    }

    void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept override {
        void* const start = static_cast<std::byte*>(memory) - room;
        if (const Label& label = *static_cast<Label*>(start);
            label.bytes != bytes || label.alignment != alignment) {
            std::abort();
        }
        used -= bytes;
        --blocks;
        ::operator delete(start, std::align_val_t{room});
    }

    void lift_limit() { limit = std::numeric_limits<std::size_t>::max(); }

    std::atomic<std::size_t> used = 0;
    std::atomic<std::size_t> blocks = 0;
    std::size_t limit = std::numeric_limits<std::size_t>::max();

private:
    struct Label {
        std::size_t bytes;
        std::size_t alignment;
    };
    static constexpr std::size_t room = 64;
};

}  // namespace graft::testing
