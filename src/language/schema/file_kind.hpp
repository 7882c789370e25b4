// Whether a file is one to read at all.
#pragma once

#include <cstdint>

#include "language/source/document.hpp"

namespace graft::detail {

enum class FileKind : std::uint8_t { Tree, Scenario, NodeTypes };

/// Refuses a file of a later format before its fields are misjudged. False if it did.
[[nodiscard]] bool check_format(JsonRef file, Problems& problems);

/// Refuses a file that is plainly of another kind, with one error in place of one for each field. False if it
/// did.
[[nodiscard]] bool check_kind(JsonRef file, FileKind wanted, Problems& problems);

}  // namespace graft::detail
