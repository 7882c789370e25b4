#include "language/source/paths.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace graft::detail {

namespace {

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

std::vector<std::string_view> steps_of(std::string_view path, bool is_rooted, bool cancels_steps) {
    std::vector<std::string_view> steps;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (cancels_steps && step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (step == ".." ? !is_rooted || !steps.empty() : !step.empty() && step != ".") {
            steps.push_back(step);
        }
    }
    return steps;
}

// Not lexically_normal(): its results differ between platforms, and saves hold these paths. MinGW's also
// takes a network path for a local one.
std::string respell(std::string_view path, bool cancels_steps) {
    std::string text{path};
    std::ranges::replace(text, '\\', '/');
    std::string normal{root_of(text)};
    const auto steps = steps_of(std::string_view{text}.substr(normal.size()), !normal.empty(), cancels_steps);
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

}  // namespace

std::string normal_path(std::string_view path) {
    return respell(path, false);
}

std::string tidy_path(std::string_view path) {
    return respell(path, true);
}

bool has_root(std::string_view path) {
    return !root_of(path).empty();
}

std::string join_beside(std::string_view file, std::string_view path) {
    std::string normal = normal_path(path);
    if (has_root(normal)) {
        return normal;
    }
    const std::string_view folder = file.substr(0, file.find_last_of("/\\") + 1);
    return normal_path(std::string{folder}.append(path));
}

}  // namespace graft::detail
