#include "base/text.hpp"

#include <algorithm>

#include "base/characters.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t longest_list = 16;

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
        return std::string{text};
    }
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    result.reserve(text.size());
    const auto escape = [&](char letter, char32_t code, unsigned length) {
        result += {'\\', letter};
        while (length-- > 0) {
            result += digits[(code >> (4 * length)) % 16];
        }
    };
    while (!text.empty()) {
        const auto [code, bytes] = first_character(text);
        if (code && !is_control(*code)) {
            result += text.substr(0, bytes);
        } else if (code == U'\n') {
            result += "\\n";
        } else if (bytes == 1 || !code) {
            escape('x', static_cast<unsigned char>(text[0]), 2);
        } else {
            escape('u', *code, 4);
        }
        text.remove_prefix(bytes);
    }
    return result;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const auto [code, bytes] = first_character(text);
        if (!code) {
            return false;
        }
        text.remove_prefix(bytes);
    }
    return true;
}

std::string in_quotes(std::string_view text) {
    if (text.size() <= longest_quote) {
        std::string quoted{'"'};
        quoted += printable(text);
        quoted += '"';
        return quoted;
    }
    std::size_t cut = longest_quote;
    while (cut > 0 && !starts_character(text[cut])) {
        --cut;
    }
    return '"' + printable(text.substr(0, cut)) + "...\"";
}

std::string one_of(std::span<const std::string_view> names) {
    std::string result;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index == longest_list) {
            return result + " or " + std::to_string(names.size() - index) + " more";
        }
        if (index > 0) {
            result += index + 1 == names.size() ? " or " : ", ";
        }
        result += in_quotes(names[index]);
    }
    return result;
}

std::string with_article(std::string_view name) {
    const bool vowel =
        !name.empty() && std::string_view{"aeiou"}.find(lower(name[0])) != std::string_view::npos;
    return (vowel ? "an " : "a ") + std::string{name};
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lower, lower);
}

}  // namespace graft::detail
