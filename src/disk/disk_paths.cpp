#include "disk/disk_paths.hpp"

#include <algorithm>
#include <system_error>

#include "disk/wide_paths.hpp"
#include "language/source/paths.hpp"

namespace graft::detail {

std::string real_path(std::string_view path) {
    std::error_code error;
    std::filesystem::path real = std::filesystem::absolute(to_native(path), error);
    if (!error) {
        real = std::filesystem::weakly_canonical(real, error);
    }
    // The system would stop reading the path at a NUL.
    return error || path.find('\0') != std::string_view::npos ? std::string{path} : from_native(real);
}

std::string disk_path(std::string_view path) {
    return shortest_path(path, real_path);
}

std::string path_beside(std::string_view file, std::string_view path) {
    return disk_path(join_beside(file, path));
}

std::filesystem::path to_native(std::string_view path) {
#ifdef _WIN32
    const std::u16string units = to_wide_path(path);
    return std::wstring{units.begin(), units.end()};
#else
    return path;
#endif
}

std::string from_native(const std::filesystem::path& path) {
#ifdef _WIN32
    std::string bytes = from_wide_path(std::u16string{path.native().begin(), path.native().end()});
    std::ranges::replace(bytes, '\\', '/');
    return bytes;
#else
    return path.native();
#endif
}

}  // namespace graft::detail
