#include "language/source/paths.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace graft::detail {

namespace {

/// Stands for a path that Windows cannot convert. No file there can have this name.
constexpr std::string_view impossible_name = "?";

/// The start of a path that ".." cannot leave: `/`, the `//` of a network path, or a drive, device or scheme
/// such as `C:/` or `res://`. Empty for a relative path.
std::string_view root_of(std::string_view path) {
    const std::size_t slash = path.find('/');
    if (slash == std::string_view::npos || (slash > 0 && path[slash - 1] != ':')) {
        return {};
    }
    const bool is_drive = slash == 2;
    const bool is_double = path.substr(slash).starts_with("//") && !path.substr(slash).starts_with("///");
    return path.substr(0, slash + (is_double && !is_drive ? 2 : 1));
}

std::vector<std::string_view> resolve_steps(std::string_view path, bool has_root) {
    std::vector<std::string_view> steps;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (step == ".." ? !has_root : !step.empty() && step != ".") {
            steps.push_back(step);
        }
    }
    return steps;
}

}  // namespace

std::filesystem::path to_native(std::string_view path) {
    try {
        return std::u8string{path.begin(), path.end()};
    } catch (const std::runtime_error&) {
        return impossible_name;
    }
}

std::string from_native(const std::filesystem::path& path) {
    try {
        const std::u8string text = path.u8string();
        std::string bytes{text.begin(), text.end()};
        std::ranges::replace(bytes, static_cast<char>(std::filesystem::path::preferred_separator), '/');
        return bytes;
    } catch (const std::runtime_error&) {
        return std::string{impossible_name};
    }
}

// Not lexically_normal(): its results differ between platforms, and saves hold these paths. MinGW's also
// takes a network path for a local one.
std::string normal_path(std::string_view path) {
    std::string text{path};
    std::ranges::replace(text, '\\', '/');
    std::string normal{root_of(text)};
    const auto steps = resolve_steps(std::string_view{text}.substr(normal.size()), !normal.empty());
    if (steps.empty()) {
        return normal.empty() && !path.empty() ? "." : normal;
    }
    for (const std::string_view step : steps) {
        normal.append(step).push_back('/');
    }
    const bool ends_in_folder = text.ends_with('/') || text.ends_with("/.") || text.ends_with("/..");
    if (!ends_in_folder || steps.back() == "..") {
        normal.pop_back();
    }
    return normal;
}

std::string path_beside(std::string_view file, std::string_view path) {
    std::string normal = normal_path(path);
    if (!root_of(normal).empty()) {
        return normal;
    }
    const std::string_view folder = file.substr(0, file.find_last_of("/\\") + 1);
    return normal_path(std::string{folder}.append(path));
}

std::string real_path(std::string_view path) {
    std::error_code error;
    const auto real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(to_native(path), error), error);
    return error ? std::string{path} : from_native(real);
}

}  // namespace graft::detail
