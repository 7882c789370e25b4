#pragma once

#include <map>
#include <optional>
#include <string>

#include "import/godot/gdscript.hpp"
#include "import/godot/project.hpp"
#include "import/names.hpp"

namespace graft::importer::godot {

struct Script {
    /// As the project writes it. For one that is built into a scene or a resource, that file and its id.
    std::string path;
    /// With the exports of the scripts that it extends. It is blank if the file cannot be read.
    ScriptOutline outline{};
    /// The class at the end of that chain: Godot's, LimboAI's or Beehave's.
    std::string library_base{};
    bool is_read = false;
    /// Empty until a tree uses it as a node.
    std::string type_name{};
};

/// The project's scripts, each read once.
class Scripts {
public:
    Scripts(Project& project, Models& models, Report& report);

    /// The one that a `script` property names; null for none.
    Script* find(Value reference, const Section& user);
    /// Makes the element one of the script's type, and that type one of the models.
    void adopt(Element& element, Script& script, const std::string& kind);
    /// Warns once of all that trees use, but that could not be read.
    void report_unread(const Location& location) const;

private:
    Script& at(const std::string& written, const std::string& file, std::size_t depth);
    void read(Script& script, std::string_view code, const std::string& file, std::size_t depth);
    std::string path_of_class(const std::string& name);

    Project& project_;
    Models& models_;
    Report& report_;
    std::map<std::string, Script> scripts_;
    std::optional<std::map<std::string, std::string>> paths_by_class_;
    UniqueNames type_names_;
};

}  // namespace graft::importer::godot
