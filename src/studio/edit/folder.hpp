#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/file_source.hpp>

namespace graft::edit {

/// A short text that differs when `bytes` do.
[[nodiscard]] std::string version_of(std::string_view bytes);

/// A file as it is on disk.
struct DiskFile {
    FileContents contents;
    /// It differs when the contents do, and is empty if there is no such file.
    std::string version;
    bool is_read_only = false;
};

struct Listing {
    std::vector<std::string> names;
    /// Whether the search stopped at its limit.
    bool is_cut_short = false;
};

/// The trees and scenarios under one folder, which are all that the editor may read or write. A file's name
/// is its path from that folder, in UTF-8 with forward slashes. Any thread may call any function.
class Folder {
public:
    explicit Folder(std::string_view path);

    /// It is absolute, with links resolved.
    [[nodiscard]] std::string path() const;
    [[nodiscard]] bool exists() const;
    /// Follows links, and gives nothing unless they end at a tree or a scenario under the folder. A relative
    /// `path` starts at the folder. The file need not exist.
    [[nodiscard]] std::optional<std::string> name_of(std::string_view path) const;
    /// The same for a path as a world gives it, which starts at the working directory or at the folder.
    [[nodiscard]] std::optional<std::string> name_of_loaded(std::string_view path) const;

    /// Hidden folders are left out.
    [[nodiscard]] Listing list() const;
    [[nodiscard]] DiskFile read(std::string_view name) const;
    /// Replaces the file as a whole, or not at all. Returns why it failed, or nothing.
    [[nodiscard]] std::string write(std::string_view name, std::string_view text) const;

private:
    std::filesystem::path root_;
};

}  // namespace graft::edit
