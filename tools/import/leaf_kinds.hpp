// Tells the game's conditions from its actions, since only a condition can guard.
#pragma once

#include <string>
#include <vector>

#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer {

/// Makes conditions of the types that the user has `named`. Where a Behavior3 or Beehave source does not say
/// what a leaf is, it goes by the type's name, with a warning.
void settle_leaf_kinds(Source& source, const std::vector<std::string>& named, Report& report);

}  // namespace graft::importer
