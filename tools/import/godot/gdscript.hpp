#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/source.hpp"

namespace graft::importer::godot {

/// What the top level of a GDScript file declares.
struct ScriptOutline {
    std::string class_name{};
    /// A class's name, or a path in quotes.
    std::string base{};
    /// The first paragraph of its `##` comment.
    std::string description{};
    std::vector<Port> exports{};
};

[[nodiscard]] ScriptOutline outline_of(std::string_view script);

}  // namespace graft::importer::godot
