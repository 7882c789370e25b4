#pragma once

#include "import/source.hpp"

namespace graft::importer::godot {

/// The node types that the Godot addon supplies, for what needs the engine.
[[nodiscard]] const Models& engine_tasks();

}  // namespace graft::importer::godot
