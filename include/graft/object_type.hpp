// A game's own data, described so that Graft can keep it for agents: a value type, a State or a Memory.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <graft/archive.hpp>
#include <graft/detail/type_id.hpp>

namespace graft {

namespace detail {
class Catalog;
struct ValueType;
}  // namespace detail

/// Each function gets `user` first. Plain data needs none but `serialize`. Only `serialize` may throw.
struct ObjectType {
    std::size_t size = 0;
    /// A power of two, at most 16.
    std::size_t alignment = 1;
    void* user = nullptr;
    /// Without it, a new object is all zeros.
    void (*construct)(void* user, void* place) = nullptr;
    /// Without it, the bytes are copied.
    void (*copy)(void* user, void* place, const void* source) = nullptr;
    /// Without it, the object is copied. Either way, the source is destroyed later.
    void (*move)(void* user, void* place, void* source) = nullptr;
    void (*destroy)(void* user, void* object) = nullptr;
    /// Without it, the object is destroyed, and then made again as a copy.
    void (*assign)(void* user, void* object, const void* source) = nullptr;
    /// Without it, the bytes are compared.
    bool (*equal)(void* user, const void* left, const void* right) = nullptr;
    /// A value type must have it.
    void (*serialize)(void* user, Archive& archive, void* object) = nullptr;
    /// It holds nothing, so a save needs no `serialize` for it.
    bool is_empty = false;
};

/// Names a value type: by the name that tree files use, or by the C++ type that was registered under it.
class TypeName {
public:
    TypeName() = default;
    template <std::convertible_to<std::string> Name>
    // NOLINTNEXTLINE(google-explicit-constructor): `.type = "float"` must work.
    TypeName(Name&& name) : name_(std::forward<Name>(name)) {}

    template <class T>
    [[nodiscard]] static TypeName of() {
        TypeName type;
        type.id_ = detail::type_id<T>();
        return type;
    }

private:
    friend class detail::Catalog;

    std::string name_;
    detail::TypeId id_{detail::ValueKind::Custom};
};

namespace detail {

/// The items of a std::vector<bool> have no addresses of their own.
inline constexpr std::array both_flags{false, true};

template <class T, bool IsValue>
[[nodiscard]] constexpr ObjectType object_type() {
    static_assert(std::is_default_constructible_v<T> && std::is_copy_constructible_v<T>,
                  "what Graft stores for an agent must be default-constructible and copyable");
    static_assert(alignof(T) <= 16, "what Graft stores for an agent must be aligned to at most 16 bytes");
    ObjectType type{.size = sizeof(T), .alignment = alignof(T), .is_empty = std::is_empty_v<T>};
    type.construct = [](void* /*user*/, void* place) { ::new (place) T(); };
    if constexpr (!std::is_trivially_copyable_v<T>) {
        type.copy = [](void* /*user*/, void* place, const void* source) {
            ::new (place) T(*static_cast<const T*>(source));
        };
        type.move = [](void* /*user*/, void* place, void* source) {
            ::new (place) T(std::move(*static_cast<T*>(source)));
        };
        type.destroy = [](void* /*user*/, void* object) { static_cast<T*>(object)->~T(); };
    }
    if constexpr (IsValue || Serializable<T>) {
        type.serialize = [](void* /*user*/, Archive& archive, void* object) {
            archive.value(*static_cast<T*>(object));
        };
    }
    if constexpr (IsValue) {
        type.assign = [](void* /*user*/, void* object, const void* source) {
            *static_cast<T*>(object) = *static_cast<const T*>(source);
        };
        type.equal = [](void* /*user*/, const void* left, const void* right) -> bool {
            return *static_cast<const T*>(left) == *static_cast<const T*>(right);
        };
    }
    return type;
}

/// A std::vector, as the type of a key.
struct ListType {
    ObjectType object;
    TypeId id;
    std::size_t (*size)(const void* list);
    const void* (*item)(const void* list, std::size_t index);
    void (*append)(void* list, const void* item, const ValueType& item_type);
};

template <class T>
[[nodiscard]] constexpr ListType list_type() {
    using List = std::vector<T>;
    return {object_type<List, true>(), type_id<List>(),
            [](const void* list) { return static_cast<const List*>(list)->size(); },
            [](const void* list, std::size_t index) -> const void* {
                if constexpr (std::is_same_v<T, bool>) {
                    return &both_flags[(*static_cast<const List*>(list))[index] ? 1 : 0];
                } else {
                    return &(*static_cast<const List*>(list))[index];
                }
            },
            [](void* list, const void* item, const ValueType& /*item_type*/) {
                static_cast<List*>(list)->push_back(*static_cast<const T*>(item));
            }};
}

}  // namespace detail
}  // namespace graft
