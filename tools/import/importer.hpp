// Converts Behavior3 and BehaviorTree.CPP files: a reader makes a Source, a converter makes drafts of Graft's
// trees, and these are written once they are known to load.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "import/output_folder.hpp"
#include "import/report.hpp"

namespace graft::importer {

struct Conversion {
    OutputFiles files;
    std::string main_file;
};

/// `bytes` are those of `file`. It writes nothing, and throws Refusal.
[[nodiscard]] Conversion convert_trees(const std::string& file, std::string_view bytes, Report& report);

/// Returns the main tree's path, or nothing if it wrote nothing. Warnings and errors go to `log`.
[[nodiscard]] std::optional<std::string> import_trees(const std::string& file, const std::string& folder,
                                                      bool overwrites, std::ostream& log);

}  // namespace graft::importer
