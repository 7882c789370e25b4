#pragma once

#include "import/inputs.hpp"
#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer::godot {

/// Reads LimboAI's and Beehave's trees from Godot 4's `.tres` and `.tscn` files.
[[nodiscard]] Source read(const InputFiles& inputs, Report& report);

}  // namespace graft::importer::godot
