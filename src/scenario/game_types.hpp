// What tools know of a game without running it.
#pragma once

#include <optional>
#include <string>

#include <graft/compile.hpp>

namespace graft::scenario {

/// The graft.nodes.json in the file's folder, or the nearest above it.
[[nodiscard]] std::optional<std::string> nearest_nodes_file(const std::string& file);

[[nodiscard]] std::optional<NodesFile> read_nodes_file(const std::optional<std::string>& path);

}  // namespace graft::scenario
