// How a C++ type maps to a type of the blackboard.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <graft/values.hpp>

namespace graft::detail {

enum class ValueKind : std::uint8_t { Bool, Int, Float, String, Vec3, Entity, Custom };

/// A C++ type of the game's. It leads a template to the value type that was registered for it.
struct CppType {
    /// Each shared library has a CppType of its own for one type, and so is told by this address.
    const void* library;
    /// As the compiler spells it.
    const char* spelling;
    std::size_t size;
};

/// Whether they are one type as two shared libraries see it.
[[nodiscard]] bool are_twins(const CppType& left, const CppType& right) noexcept;

struct TypeId {
    ValueKind kind = ValueKind::Bool;
    /// Null for a built-in type, and for one that was registered by its name alone.
    const CppType* custom = nullptr;

    friend bool operator==(TypeId left, TypeId right) noexcept {
        if (left.kind != ValueKind::Custom || right.kind != ValueKind::Custom) {
            return left.kind == right.kind;
        }
        return left.custom != nullptr && right.custom != nullptr &&
               (left.custom == right.custom || are_twins(*left.custom, *right.custom));
    }
};

template <class T>
concept WholeNumber = std::integral<T> && !std::same_as<T, bool>;

template <class T>
concept Text = std::same_as<T, std::string> || std::same_as<T, std::string_view> ||
               std::same_as<std::decay_t<const T>, const char*> || std::same_as<T, char*>;

/// The type in which a key holds a T.
template <class T>
using Stored = std::conditional_t<
    WholeNumber<T>, std::int64_t,
    std::conditional_t<std::floating_point<T>, double, std::conditional_t<Text<T>, std::string, T>>>;

#if defined(__GNUC__) && !defined(_WIN32)
[[gnu::visibility("hidden")]]
#endif
inline char this_library = 0;

template <class T>
[[nodiscard]] constexpr const char* spelling_of() noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// It is not const, so that no linker folds two into one.
template <class T>
inline CppType cpp_type{&this_library, spelling_of<T>(), sizeof(T)};

template <class T>
[[nodiscard]] constexpr TypeId type_id() noexcept {
    if constexpr (std::same_as<T, bool>) {
        return {ValueKind::Bool};
    } else if constexpr (WholeNumber<T>) {
        return {ValueKind::Int};
    } else if constexpr (std::floating_point<T>) {
        return {ValueKind::Float};
    } else if constexpr (Text<T>) {
        return {ValueKind::String};
    } else if constexpr (std::same_as<T, Vec3>) {
        return {ValueKind::Vec3};
    } else if constexpr (std::same_as<T, EntityId>) {
        return {ValueKind::Entity};
    } else {
        return {ValueKind::Custom, &cpp_type<T>};
    }
}

// The parentheses keep out the macros of <windows.h>.
template <class T>
inline constexpr T lowest = (std::numeric_limits<T>::min)();
template <class T>
inline constexpr T highest = (std::numeric_limits<T>::max)();

/// Converts between T and Stored<T>. Integers saturate instead of wrapping.
template <class To, class From>
[[nodiscard]] constexpr decltype(auto) convert(const From& value) {
    if constexpr (std::same_as<To, From>) {
        return value;
    } else if constexpr (WholeNumber<To>) {
        if (std::cmp_less(+value, +lowest<To>)) {
            return To{lowest<To>};
        }
        return To{std::cmp_greater(+value, +highest<To>) ? highest<To> : static_cast<To>(value)};
    } else {
        return static_cast<To>(value);
    }
}

}  // namespace graft::detail
