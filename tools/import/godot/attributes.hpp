#pragma once

#include <string>
#include <string_view>

#include "import/godot/project.hpp"

namespace graft::importer::godot {

/// Whether Godot keeps that property for itself, and no task sees it.
[[nodiscard]] bool is_of_the_editor(std::string_view property);

/// Adds a property of `owner` to the element. A resource of another file becomes `Resource("PATH")`, one of
/// LimboAI's parameters becomes its value or its variable, and an array of those gives "NAME/0" and so on.
void add_attribute(Element& element, const Property& property, const Section& owner, Project& project);

/// The same, for one value.
[[nodiscard]] Attribute attribute_for(std::string name, Value value, const Section& owner, Project& project);

}  // namespace graft::importer::godot
