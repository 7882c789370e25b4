#pragma once

#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/report.hpp"

namespace graft::importer::behavior3 {

/// Whether behavior3js has a node of that name.
[[nodiscard]] bool is_stock(std::string_view type);

/// Follows behavior3js 0.2.2, which its ports to other languages do not always do.
[[nodiscard]] std::vector<Tree> convert(const Source& source, Report& report);

}  // namespace graft::importer::behavior3
