#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/properties.hpp"

namespace graft::importer::godot {

/// Godot leaves out a property that has its default, which `otherwise` gives. Each throws Unconvertible for a
/// value of another type.
class TaskProperties : public Properties {
public:
    using Properties::Properties;

    [[nodiscard]] double number(std::string_view name, double otherwise);
    [[nodiscard]] long long whole(std::string_view name, long long otherwise);
    [[nodiscard]] bool flag(std::string_view name, bool otherwise = false);
    [[nodiscard]] std::string text(std::string_view name);
    [[nodiscard]] std::vector<std::string> texts(std::string_view name);

    /// The word for an enum's value, which is 0 if it is left out.
    [[nodiscard]] std::string choice(std::string_view name, const std::vector<std::string_view>& words);
};

}  // namespace graft::importer::godot
