// Paths as Graft spells them: UTF-8, forward slashes, no "." steps.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace graft::detail {

/// The same on every platform. A backslash counts as a slash, so that a tree typed on Windows loads anywhere.
[[nodiscard]] std::string normal_path(std::string_view path);

/// `path` as seen from the folder of `file`.
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view path);

/// The same for every path to one file on disk.
[[nodiscard]] std::string real_path(std::string_view path);

// Where Windows cannot convert a path, since it is not Unicode, these give one that names no file.
[[nodiscard]] std::filesystem::path to_native(std::string_view path);
[[nodiscard]] std::string from_native(const std::filesystem::path& path);

}  // namespace graft::detail
