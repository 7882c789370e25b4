#pragma once

#include "import/inputs.hpp"
#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer::behavior3 {

/// Each is the editor's export of a tree, a project, or a list of trees or types; or a `.b3` project file.
[[nodiscard]] Source read(const InputFiles& inputs, Report& report);

}  // namespace graft::importer::behavior3
