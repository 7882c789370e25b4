// Wording for messages. Users' text passes through here, so that it stays one harmless line.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace graft::detail {

/// `text` with its control characters, and any bytes that are not UTF-8, written as escapes.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] bool is_utf8(std::string_view text);

/// `text` in double quotes, cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The names in quotes, as in `"a", "b" or "c"`. A long list is cut short.
[[nodiscard]] std::string one_of(std::span<const std::string_view> names);

/// The name with "a" or "an" before it.
[[nodiscard]] std::string with_article(std::string_view name);

[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);

[[nodiscard]] constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Whether this byte of UTF-8 begins a character.
[[nodiscard]] constexpr bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

}  // namespace graft::detail
