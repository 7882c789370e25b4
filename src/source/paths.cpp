#include "source/paths.hpp"

#include <algorithm>

namespace graft::detail {

namespace {

std::filesystem::path with_forward_slashes(std::string_view path) {
    std::string text{path};
    std::ranges::replace(text, '\\', '/');
    return to_native(text);
}

}  // namespace

std::filesystem::path to_native(std::string_view path) {
    return std::u8string{path.begin(), path.end()};
}

std::string from_native(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string normal_path(std::string_view path) {
    return from_native(with_forward_slashes(path).lexically_normal());
}

std::string path_beside(std::string_view file, std::string_view path) {
    return from_native(
        (with_forward_slashes(file).parent_path() / with_forward_slashes(path)).lexically_normal());
}

}  // namespace graft::detail
