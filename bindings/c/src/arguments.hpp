// Checks of what a caller passes. `what` names the argument in the refusal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>

#include "errors.hpp"

namespace graft::c {

[[noreturn]] void refuse_argument(std::string_view what, std::string_view fault);

inline void require(bool holds, std::string_view what, std::string_view otherwise) {
    if (!holds) [[unlikely]] {
        refuse_argument(what, otherwise);
    }
}

template <class T>
T& required(T* pointer, std::string_view what) {
    if (pointer == nullptr) [[unlikely]] {
        refuse_argument(what, "is null");
    }
    return *pointer;
}

/// The place for a call's result.
template <class T>
T& out(T* pointer) {
    return required(pointer, "the pointer for the result");
}

template <class T>
std::span<const T> items(const T* first, std::size_t count, std::string_view what) {
    return count == 0 ? std::span<const T>{} : std::span{&required(first, what), count};
}

std::string_view utf8(std::string_view text, std::string_view what);

inline std::string_view text(const char* text, std::string_view what) {
    return utf8(&required(text, what), what);
}

inline std::string_view optional_text(const char* text, std::string_view what) {
    return text != nullptr ? utf8(text, what) : "";
}

/// `last` is the highest of the C++ enum's values, which are those of the C one.
template <class Enum>
Enum choice(std::int32_t number, Enum last, std::string_view what) {
    require(number >= 0 && number <= static_cast<std::int32_t>(last), what, "is none of its enum's values");
    return static_cast<Enum>(number);
}

/// Refuses a size that no release has had, and fields of a later release that are in use.
void check_size(const void* given, std::size_t known_size, std::string_view what);

/// The params may be those of a later release, and so larger.
[[nodiscard]] const graft_param& param_at(const graft_node_type& type, std::size_t index);

/// A copy of a struct that begins with its size. For null, it is all zeros.
template <class T>
T sized(const T* given, std::string_view what) {
    if (given == nullptr) {
        return {};
    }
    check_size(given, sizeof(T), what);
    return *given;
}

/// Fills a struct that begins with its size. Fields of a later release stay as they are.
template <class T>
void fill_sized(T* place, T filled) {
    require(out(place).size >= sizeof(T), "the size of the result", "is not set");
    filled.size = place->size;
    *place = filled;
}

}  // namespace graft::c
