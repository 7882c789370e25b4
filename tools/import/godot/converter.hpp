#pragma once

#include <vector>

#include "import/draft.hpp"
#include "import/report.hpp"

namespace graft::importer::godot {

/// It adds the addon's tasks and types to the source.
[[nodiscard]] std::vector<Tree> convert(Source& source, Report& report);

}  // namespace graft::importer::godot
