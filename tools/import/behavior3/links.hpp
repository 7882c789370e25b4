#pragma once

#include <string>
#include <vector>

#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer::behavior3 {

/// Finds the nodes that run another tree. `ids` are the editor's, one for each tree.
void link_trees(Source& source, const std::vector<std::string>& ids, Report& report);

}  // namespace graft::importer::behavior3
