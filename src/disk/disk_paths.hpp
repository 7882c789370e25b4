// The paths of files on the disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace graft::detail {

/// The same for every path to one file.
[[nodiscard]] std::string real_path(std::string_view path);
/// The shortest_path(), as the disk resolves links.
[[nodiscard]] std::string disk_path(std::string_view path);
/// The disk_path() of join_beside().
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view path);

[[nodiscard]] std::filesystem::path to_native(std::string_view path);
[[nodiscard]] std::string from_native(const std::filesystem::path& path);

}  // namespace graft::detail
