#pragma once

#include <string_view>

// The library's release, for `#if`. CMake reads the project's version from these lines.
// NOLINTBEGIN(modernize-macro-to-enum)
#define GRAFT_VERSION_MAJOR 2
#define GRAFT_VERSION_MINOR 0
#define GRAFT_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

#define GRAFT_DETAIL_QUOTED(number) #number
#define GRAFT_DETAIL_TEXT(macro) GRAFT_DETAIL_QUOTED(macro)

namespace graft {

/// Such as "1.0.0".
inline constexpr std::string_view version = GRAFT_DETAIL_TEXT(GRAFT_VERSION_MAJOR) "." GRAFT_DETAIL_TEXT(
    GRAFT_VERSION_MINOR) "." GRAFT_DETAIL_TEXT(GRAFT_VERSION_PATCH);

}  // namespace graft

#undef GRAFT_DETAIL_TEXT
#undef GRAFT_DETAIL_QUOTED
