#pragma once

#include <string_view>

namespace graft {

/// The library's release. CMake reads the project's version from this line.
inline constexpr std::string_view version = "1.0.0";

}  // namespace graft
