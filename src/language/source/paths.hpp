// Paths as Graft spells them: UTF-8, forward slashes, no "." steps.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace graft::detail {

/// The same on every platform. A backslash counts as a slash, so that a tree typed on Windows loads anywhere.
/// It keeps an inner "..", since only the file's source knows whether the step before it is a link.
[[nodiscard]] std::string normal_path(std::string_view path);
/// normal_path(), with each inner ".." cancelling the step before it.
[[nodiscard]] std::string tidy_path(std::string_view path);

/// Whether a normal_path() starts at a root, a drive or a scheme.
[[nodiscard]] bool has_root(std::string_view path);
/// `path` as seen from the folder of `file`, as a normal_path().
[[nodiscard]] std::string join_beside(std::string_view file, std::string_view path);

/// The tidy_path() of `path`, unless `resolve` says that it leads elsewhere.
template <class Resolve>
[[nodiscard]] std::string shortest_path(std::string_view path, const Resolve& resolve) {
    const std::string normal = normal_path(path);
    const std::string tidy = tidy_path(path);
    return normal == tidy || resolve(normal) == resolve(tidy) ? tidy : normal;
}

// These three ask the disk.

/// The same for every path to one file.
[[nodiscard]] std::string real_path(std::string_view path);
/// shortest_path().
[[nodiscard]] std::string disk_path(std::string_view path);
/// The disk_path() of join_beside().
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view path);

[[nodiscard]] std::filesystem::path to_native(std::string_view path);
[[nodiscard]] std::string from_native(const std::filesystem::path& path);

}  // namespace graft::detail
