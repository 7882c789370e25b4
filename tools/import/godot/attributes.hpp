#pragma once

#include <string>
#include <vector>

#include "import/godot/project.hpp"

namespace graft::importer::godot {

/// Adds a property of `owner` to the element. A resource of another file becomes `Resource("PATH")`, one of
/// LimboAI's parameters becomes its value or its variable, and an array of those gives "NAME/0" and so on.
void add_attribute(Element& element, const Property& property, const Section& owner, Project& project);

/// The same, for one value.
[[nodiscard]] Attribute attribute_for(std::string name, Value value, const Section& owner, Project& project);

}  // namespace graft::importer::godot
