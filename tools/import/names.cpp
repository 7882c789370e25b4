#include "import/names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "import/literals.hpp"
#include "language/expr/lexer.hpp"

namespace graft::importer {

namespace {

/// Each run of other bytes becomes one "_", or nothing at either end.
std::string words_of(std::string_view name, std::string_view also_kept) {
    std::string result;
    bool has_gap = false;
    for (const char byte : name) {
        const bool is_kept = is_word_byte(byte) || also_kept.find(byte) != std::string_view::npos;
        if (is_kept) {
            result += has_gap && !result.empty() ? "_" : "";
            result += byte;
        }
        has_gap = !is_kept;
    }
    return result;
}

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

std::string in_lower_case(std::string text) {
    for (char& letter : text) {
        letter = is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

bool names_a_windows_device(const std::string& stem) {
    constexpr std::array<std::string_view, 4> devices{"con", "prn", "aux", "nul"};
    const std::string name = in_lower_case(stem);
    return std::ranges::find(devices, name) != devices.end() ||
           (name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
            detail::is_digit(name[3]));
}

}  // namespace

bool is_word_byte(char byte) {
    return detail::is_digit(byte) || detail::is_key_name({&byte, 1});
}

std::string stem_of(std::string_view path) {
    return detail::from_native(detail::to_native(path).stem());
}

std::string file_stem_for(std::string_view name) {
    constexpr std::size_t longest_stem = 100;
    std::string stem = words_of(detail::printable(as_utf8(name)), "-");
    stem.erase(0, stem.find_first_not_of('-'));
    std::size_t length = std::min(stem.size(), longest_stem);
    while (length > 0 && !detail::starts_character(stem[length])) {
        --length;
    }
    stem.resize(length);
    if (names_a_windows_device(stem)) {
        stem += '_';
    }
    return stem.empty() ? "tree" : stem;
}

std::string key_name_for(std::string_view name) {
    const std::string words = words_of(name, "");
    return detail::is_key_name(words) ? words : '_' + words;
}

std::vector<std::string> lower_case_words(std::string_view name) {
    std::vector<std::string> words;
    char before = '_';
    for (const char byte : words_of(name, "")) {
        if (byte != '_' && (before == '_' || (is_capital(byte) && !is_capital(before)))) {
            words.emplace_back();
        }
        if (byte != '_') {
            words.back() += in_lower_case({byte});
        }
        before = byte;
    }
    return words;
}

std::string pascal_case(std::string_view name) {
    std::string result;
    for (std::string word : lower_case_words(name)) {
        word[0] = word[0] >= 'a' && word[0] <= 'z' ? static_cast<char>(word[0] - 'a' + 'A') : word[0];
        result += word;
    }
    return result;
}

std::string UniqueNames::take_ignoring_case(const std::string& name) {
    return take_as(name, in_lower_case(name));
}

std::string UniqueNames::take_as(const std::string& name, const std::string& identity) {
    const auto [first, is_new] = last_numbers_.try_emplace(identity, 1);
    std::string suffix;
    if (!is_new) {
        do {
            suffix = '_' + std::to_string(++first->second);
        } while (!last_numbers_.try_emplace(identity + suffix, 1).second);
    }
    return name + suffix;
}

}  // namespace graft::importer
