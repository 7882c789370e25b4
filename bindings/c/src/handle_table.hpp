#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "errors.hpp"

namespace graft::c {

/// A handle is a serial number in the form of a pointer, which is never followed. Its low bits tell its kind.
enum class HandleKind : std::uint8_t { Registry = 4, World = 8, Context = 12 };

template <class Handle>
[[nodiscard]] Handle* make_handle(std::uintptr_t serial, HandleKind kind) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<Handle*>((serial << 4U) | static_cast<std::uintptr_t>(kind));
}

/// The objects of one kind that exist. A thread locks one to use it, so no other can destroy it meanwhile.
template <class Handle, class Object, HandleKind Kind>
class HandleTable {
public:
    /// The handle is locked, and names nothing until fill().
    Handle* reserve() {
        for (std::size_t tries = 0; tries < slots_.size(); ++tries) {
            auto* const handle = make_handle<Handle>(++serial_, Kind);
            if (std::uintptr_t free = 0;
                slot_of(handle).state.compare_exchange_strong(free, bits(handle) | locked)) {
                return handle;
            }
        }
        throw Refusal{GRAFT_OUT_OF_MEMORY, "16,384 of these exist already"};
    }
    void fill(Handle* handle, Object* object) { slot_of(handle).object = object; }

    /// Returns null if it is locked already.
    Object* try_lock(Handle* handle) {
        Slot& slot = checked_slot_of(handle);
        std::uintptr_t state = slot.state.load(std::memory_order_relaxed);
        do {
            check(handle, state);
            if ((state & locked) != 0) {
                return nullptr;
            }
        } while (!slot.state.compare_exchange_weak(state, state | locked, std::memory_order_acquire));
        return slot.object;
    }

    /// Returns false, and keeps the lock, if the object is doomed. The caller then destroys it, and calls
    /// erase().
    bool unlock(Handle* handle) {
        std::uintptr_t state = bits(handle) | locked;
        return slot_of(handle).state.compare_exchange_strong(state, bits(handle), std::memory_order_release,
                                                             std::memory_order_acquire);
    }

    /// Whoever unlocks it next destroys it.
    void doom(Handle* handle) {
        Slot& slot = checked_slot_of(handle);
        std::uintptr_t state = slot.state.load();
        do {
            check(handle, state);
        } while (!slot.state.compare_exchange_weak(state, state | doomed));
    }

    void erase(Handle* handle) { slot_of(handle).state = 0; }

private:
    static constexpr std::uintptr_t locked = 1;
    static constexpr std::uintptr_t doomed = 2;

    struct Slot {
        /// It is 0, or a handle with those two flags.
        std::atomic<std::uintptr_t> state = 0;
        Object* object = nullptr;
    };

    static std::uintptr_t bits(Handle* handle) { return reinterpret_cast<std::uintptr_t>(handle); }
    Slot& slot_of(Handle* handle) { return slots_[(bits(handle) >> 4U) % slots_.size()]; }

    Slot& checked_slot_of(Handle* handle) {
        if (handle == nullptr) {
            throw Refusal{GRAFT_STALE_HANDLE, "the handle is null"};
        }
        return slot_of(handle);
    }
    static void check(Handle* handle, std::uintptr_t state) {
        if ((state & ~(locked | doomed)) != bits(handle)) {
            throw Refusal{GRAFT_STALE_HANDLE, "the handle has been destroyed, or is of another kind"};
        }
    }

    std::array<Slot, 16'384> slots_{};
    std::atomic<std::uintptr_t> serial_ = 0;
};

}  // namespace graft::c
