// Files in which "@" stands just before each place that an error must point at.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace graft::testing {

using Files = std::map<std::string, std::string>;

/// Returns the text without its marks, and appends `PATH:LINE:COLUMN` for each.
inline std::string remove_marks(const std::string& path, std::string_view marked, Lines& places) {
    std::string text;
    int line = 1;
    int column = 1;
    for (const char byte : marked) {
        if (byte == '@') {
            places.push_back(path + ':' + std::to_string(line) + ':' + std::to_string(column));
            continue;
        }
        text += byte;
        if (byte == '\n') {
            ++line;
            column = 1;
        } else if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) {
            ++column;
        }
    }
    return text;
}

inline Lines errors_of(const LoadResult& loaded) {
    Lines errors;
    for (const Diagnostic& diagnostic : loaded.diagnostics()) {
        if (diagnostic.severity() == Severity::Error) {
            errors.push_back(diagnostic.to_string());
        }
    }
    return errors;
}

/// Loading main.tree.json gives one error at each mark and no other, with these words, in order.
inline void check_errors(Rig& rig, const Files& marked, const Lines& words) {
    Lines places;
    for (const auto& [path, text] : marked) {
        rig.files->write(path, remove_marks(path, text, places));
    }
    const LoadResult loaded = rig.world().load("main.tree.json");
    const Lines errors = errors_of(loaded);
    const std::string report =
        marked.at("main.tree.json").substr(0, 400) + '\n' + loaded.diagnostics().to_string();
    INFO(report);
    REQUIRE(places.size() == words.size());
    CHECK(static_cast<bool>(loaded) == words.empty());
    CHECK(errors.size() == words.size());
    for (std::size_t index = 0; index < errors.size() && index < words.size(); ++index) {
        CHECK(errors[index].substr(0, errors[index].find(": error: ")) == places[index]);
        CHECK_MESSAGE(contains(errors[index], words[index]), words[index]);
    }
}

struct Refusal {
    std::string marked;
    Lines words;
};

/// Each text is a whole file.
inline void check_files(const std::vector<Refusal>& table) {
    for (const auto& [marked, words] : table) {
        Rig rig;
        check_errors(rig, {{"main.tree.json", marked}}, words);
    }
}

/// Each text is the root of a file that declares `keys`.
inline void check_roots(std::vector<Refusal> table, std::string_view keys = {}) {
    for (Refusal& row : table) {
        row.marked = tree_of(row.marked, keys);
    }
    check_files(table);
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    result.reserve(text.size() * times);
    for (std::size_t count = 0; count < times; ++count) {
        result += text;
    }
    return result;
}

}  // namespace graft::testing
