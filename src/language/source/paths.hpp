// Paths as Graft spells them: UTF-8, forward slashes, no "." steps.
#pragma once

#include <string>
#include <string_view>

#include <graft/file_source.hpp>

namespace graft::detail {

/// The same on every platform. A backslash counts as a slash, so that a tree typed on Windows loads anywhere.
/// It keeps an inner "..", since only the file's source knows whether the step before it is a link.
[[nodiscard]] std::string normal_path(std::string_view path);
// tidy_path() is the same, with each inner ".." cancelling the step before it.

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

}  // namespace graft::detail
