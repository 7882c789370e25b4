#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/source/problems.hpp"

namespace graft::cli {

/// Each path that is not a folder, and each file below a folder whose name ends in `suffix`, in order and
/// once. A folder that has none is reported, so that a wrong path does not pass for a clean run.
[[nodiscard]] std::vector<std::string> find_files(const std::vector<std::string>& paths,
                                                  std::string_view suffix, detail::Problems& problems);

}  // namespace graft::cli
