#include "disk/wide_paths.hpp"

#include <array>
#include <cstddef>

#include "base/characters.hpp"

namespace graft::detail {

namespace {

constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t first_paired_code = 0x10000;

bool is_surrogate_from(char32_t first, char32_t unit) {
    return unit >= first && unit < first + 0x400;
}

void append_wtf8(char32_t code, std::string& bytes) {
    static constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    unsigned rest =
        (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= first_paired_code ? 1U : 0U);
    bytes += static_cast<char>(leads[rest] | (code >> (6 * rest)));
    while (rest-- > 0) {
        bytes += static_cast<char>(0x80U | ((code >> (6 * rest)) & 0x3FU));
    }
}

Character first_of_wtf8(std::string_view bytes) {
    const auto at = [&](std::size_t index) -> char32_t { return static_cast<unsigned char>(bytes[index]); };
    if (bytes.size() >= 3 && at(0) == 0xED && (at(1) & 0xE0U) == 0xA0 && (at(2) & 0xC0U) == 0x80) {
        return {0xD000U | ((at(1) & 0x3FU) << 6U) | (at(2) & 0x3FU), 3};
    }
    return first_character(bytes);
}

}  // namespace

std::string from_wide_path(std::u16string_view path) {
    std::string bytes;
    for (std::size_t index = 0; index < path.size(); ++index) {
        char32_t code = path[index];
        if (is_surrogate_from(first_high_surrogate, code) && index + 1 < path.size() &&
            is_surrogate_from(first_low_surrogate, path[index + 1])) {
            code = first_paired_code + ((code & 0x3FFU) << 10U) + (path[++index] & 0x3FFU);
        }
        append_wtf8(code, bytes);
    }
    return bytes;
}

std::u16string to_wide_path(std::string_view path) {
    constexpr std::u16string_view digits = u"0123456789ABCDEF";
    std::u16string units;
    while (!path.empty()) {
        const Character next = first_of_wtf8(path);
        if (!next.code) {
            const auto byte = static_cast<unsigned char>(path.front());
            units += {u'<', digits[byte / 16U], digits[byte % 16U], u'>'};
        } else if (*next.code < first_paired_code) {
            units += static_cast<char16_t>(*next.code);
        } else {
            units += static_cast<char16_t>(first_high_surrogate + ((*next.code - first_paired_code) >> 10U));
            units += static_cast<char16_t>(first_low_surrogate + (*next.code & 0x3FFU));
        }
        path.remove_prefix(next.bytes);
    }
    return units;
}

}  // namespace graft::detail
