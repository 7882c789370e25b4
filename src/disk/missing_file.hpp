#pragma once

#include <filesystem>
#include <string>

namespace graft::detail {

/// What to add to "no such file": what the first missing step of the path may be a slip for, as when it was
/// typed on a system that ignores letter case. It may be empty.
[[nodiscard]] std::string advice_for_missing(const std::filesystem::path& path);

}  // namespace graft::detail
