// The words for a value that is not what was wanted.
#pragma once

#include <string>
#include <string_view>

#include "language/source/document.hpp"

namespace graft::detail {

/// `must be EXPECTATION, not WHAT IT IS`, with the likely fix.
[[nodiscard]] std::string mismatch(std::string_view expectation, const Json& found);

/// The same, with the expectation read from the keywords that FlatCheck knows.
[[nodiscard]] std::string schema_mismatch(const Json& schema, const Json& found);

}  // namespace graft::detail
