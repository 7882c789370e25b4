#pragma once

#include "language/source/document.hpp"

namespace graft::detail {

/// The one place where text becomes JSON. False, with the cause in `problems`, if it does not.
[[nodiscard]] bool parse_json(const SourceText& source, Document::Contents& contents, Problems& problems);

}  // namespace graft::detail
