// A game's type with its identity erased, so that the library can keep it in an agent's block.
#pragma once

#include <concepts>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <graft/archive.hpp>

namespace graft::detail {

struct ObjectOps {
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// Copied by memcpy and never destroyed.
    bool trivial = true;
    /// It has no members, so a save can hold it without `serialize`.
    bool is_empty = false;

    void (*construct)(void* place) = nullptr;
    void (*copy_to)(void* place, const void* source) = nullptr;
    void (*move_to)(void* place, void* source) = nullptr;
    void (*destroy)(void* object) = nullptr;
    /// Null for a node's state that has no `serialize`.
    void (*serialize)(Archive& archive, void* object) = nullptr;
    /// These two are set for blackboard types only.
    void (*assign)(void* object, const void* source) = nullptr;
    bool (*equal)(const void* left, const void* right) = nullptr;

    [[nodiscard]] bool has_serialize() const noexcept { return serialize != nullptr; }
};

template <class T, bool IsValue>
[[nodiscard]] constexpr ObjectOps make_object_ops() {
    static_assert(std::is_default_constructible_v<T> && std::is_copy_constructible_v<T>,
                  "what Graft stores for an agent must be default-constructible and copyable");
    static_assert(alignof(T) <= 16, "what Graft stores for an agent must be aligned to at most 16 bytes");

    ObjectOps ops{sizeof(T), alignof(T), std::is_trivially_copyable_v<T>, std::is_empty_v<T>};
    ops.construct = [](void* place) { ::new (place) T(); };
    ops.copy_to = [](void* place, const void* source) { ::new (place) T(*static_cast<const T*>(source)); };
    ops.move_to = [](void* place, void* source) { ::new (place) T(std::move(*static_cast<T*>(source))); };
    ops.destroy = [](void* object) { static_cast<T*>(object)->~T(); };
    if constexpr (IsValue || Serializable<T>) {
        ops.serialize = [](Archive& archive, void* object) { archive.value(*static_cast<T*>(object)); };
    }
    if constexpr (IsValue) {
        ops.assign = [](void* object, const void* source) {
            *static_cast<T*>(object) = *static_cast<const T*>(source);
        };
        ops.equal = [](const void* left, const void* right) -> bool {
            return *static_cast<const T*>(left) == *static_cast<const T*>(right);
        };
    }
    return ops;
}

template <class T>
inline constexpr ObjectOps state_ops = make_object_ops<T, false>();

template <class T>
inline constexpr ObjectOps value_ops = make_object_ops<T, true>();

}  // namespace graft::detail
