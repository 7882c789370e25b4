#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"
#include "import/report.hpp"

namespace graft::importer {

/// Gives each of the game's types one kind, and each of its params one type, that suit all its uses. Rewrites
/// those uses to match, and returns the text of `graft.nodes.json`.
[[nodiscard]] std::string settle_game_types(std::vector<Tree>& trees, const Source& source, Report& report);

}  // namespace graft::importer
