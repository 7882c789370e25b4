#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

#include "base/containers.hpp"

namespace graft::detail {

template <class T>
concept TextLike = std::convertible_to<const T&, std::string_view>;

/// A text that a world keeps. It converts to and from std::string, which serves for all others.
class String {
public:
    String() = default;
    // NOLINTBEGIN(google-explicit-constructor)
    template <TextLike Text>
    String(const Text& text) : characters_(std::string_view{text}) {}
    operator std::string_view() const noexcept { return characters_; }
    operator std::string() const { return std::string{view()}; }
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] std::string_view view() const noexcept { return characters_; }
    [[nodiscard]] const char* c_str() const noexcept { return characters_.c_str(); }
    [[nodiscard]] char operator[](std::size_t index) const { return characters_[index]; }
    [[nodiscard]] bool empty() const noexcept { return characters_.empty(); }
    [[nodiscard]] std::size_t size() const noexcept { return characters_.size(); }

    template <TextLike Text>
    [[nodiscard]] bool operator==(const Text& other) const noexcept {
        return view() == std::string_view{other};
    }
    template <TextLike Text>
    [[nodiscard]] std::strong_ordering operator<=>(const Text& other) const noexcept {
        return view() <=> std::string_view{other};
    }

    template <class Piece>
    [[nodiscard]] std::string operator+(const Piece& piece) const {
        std::string joined{view()};
        joined += piece;
        return joined;
    }
    template <class Piece>
        requires(!std::same_as<Piece, String>)
    friend std::string operator+(const Piece& piece, const std::same_as<String> auto& text) {
        std::string joined;
        joined += piece;
        joined += text.view();
        return joined;
    }

private:
    std::basic_string<char, std::char_traits<char>, AccountAllocator<char>> characters_;
};

}  // namespace graft::detail
