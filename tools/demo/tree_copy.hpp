#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace demo {

struct Edit {
    std::string_view before;
    std::string_view after;
};

/// A copy of a tree file in a temporary folder. While it lasts, that folder is the working directory,
/// which keeps the paths in diagnostics short.
class TreeCopy {
public:
    TreeCopy(std::string name, std::string text);
    TreeCopy(const TreeCopy&) = delete;
    TreeCopy& operator=(const TreeCopy&) = delete;
    ~TreeCopy();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Makes the edits and saves once, as a text editor would. Throws if a text is not found.
    void save(std::initializer_list<Edit> edits);

private:
    std::filesystem::path previous_folder_ = std::filesystem::current_path();
    std::filesystem::path folder_;
    std::string path_;
    std::string text_;
};

}  // namespace demo
