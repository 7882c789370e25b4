// The source's names, made fit for files and keys.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace graft::importer {

/// Whether a key's name may hold this byte after its first.
[[nodiscard]] bool is_word_byte(char byte);

/// The file's name without its folder and its last extension. It names a tree that has no name.
[[nodiscard]] std::string stem_of(std::string_view path);

/// One step of a path, with no dot in it, that any system accepts.
[[nodiscard]] std::string file_stem_for(std::string_view name);

/// A name that a key can have.
[[nodiscard]] std::string key_name_for(std::string_view name);

/// The words of a name in camel case, or with any other bytes between its words.
[[nodiscard]] std::vector<std::string> lower_case_words(std::string_view name);

/// "MoveTo" for "move_to".
[[nodiscard]] std::string pascal_case(std::string_view name);

/// Hands out each name once, and adds a number after that.
class UniqueNames {
public:
    [[nodiscard]] std::string take(const std::string& name) { return take_as(name, name); }
    /// For file systems that do not tell "Main" from "main".
    [[nodiscard]] std::string take_ignoring_case(const std::string& name);
    [[nodiscard]] bool is_taken(const std::string& name) const { return last_numbers_.contains(name); }

private:
    std::string take_as(const std::string& name, const std::string& identity);

    std::map<std::string, std::size_t> last_numbers_;
};

}  // namespace graft::importer
