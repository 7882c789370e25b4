#include "scenario/game_types.hpp"

#include <filesystem>
#include <system_error>

#include "disk/disk_paths.hpp"
#include "language/schema/nodes_file.hpp"

namespace graft::scenario {

std::optional<std::string> nearest_nodes_file(const std::string& file) {
    std::error_code error;
    std::filesystem::path folder =
        std::filesystem::absolute(detail::to_native(file), error).lexically_normal();
    std::string relative{detail::nodes_file_name};
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (std::filesystem::exists(folder / detail::nodes_file_name, error)) {
            return detail::path_beside(file, relative);
        }
        relative.insert(0, "../");
    }
    return std::nullopt;
}

std::optional<NodesFile> read_nodes_file(const std::optional<std::string>& path) {
    return path ? std::optional{NodesFile{*path, disk_files()->read(*path)}} : std::nullopt;
}

}  // namespace graft::scenario
