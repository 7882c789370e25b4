// Converts other tools' trees: a reader makes a Source, a converter makes drafts of Graft's trees, and these
// are written once they are known to load.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "import/inputs.hpp"
#include "import/output_folder.hpp"
#include "import/report.hpp"

namespace graft::importer {

struct Conversion {
    OutputFiles files;
    std::string main_file;
};

/// `conditions` are types that the user names as such. It writes nothing, and throws Refusal.
[[nodiscard]] Conversion convert_trees(const InputFiles& inputs, const std::vector<std::string>& conditions,
                                       Report& report);

struct Request {
    /// Files and folders.
    std::vector<std::string> sources;
    std::string output_folder;
    std::vector<std::string> conditions;
    bool overwrites = false;
};

/// Returns the main tree's path, or nothing if it wrote nothing. Warnings and errors go to `log`.
[[nodiscard]] std::optional<std::string> import_trees(const Request& request, std::ostream& log);

}  // namespace graft::importer
