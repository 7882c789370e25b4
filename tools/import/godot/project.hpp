#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/godot/text_file.hpp"
#include "import/inputs.hpp"
#include "import/source.hpp"

namespace graft::importer::godot {

/// The folder that has a `project.godot`. It reads no file outside that.
class Project {
public:
    /// That of the inputs, or else the first one's folder. Refuses inputs from several projects.
    explicit Project(const InputFiles& inputs);

    const TextFile& open(const InputFile& input);
    /// The file that an `[ext_resource]` names.
    const TextFile& open(const Section& declaration);
    /// The resource that a value names, in the user's file or another. Null if the value is no reference.
    const Section* follow(Value reference, const Section& user);

    /// The path on disk for one that `file` gives. Empty if it leads out of the project.
    [[nodiscard]] std::string locate(const std::string& written, const std::string& file) const;
    /// The `res://` path of each of its files with that extension.
    [[nodiscard]] std::vector<std::string> files_of(std::string_view extension) const;

    Budget budget;

private:
    /// Godot finds a file that has been moved by the id in its first line. Empty if none has that.
    std::string path_with_uid(const std::string& uid);

    std::optional<std::map<std::string, std::string>> paths_by_uid_;
    /// As messages show it, and with its links resolved.
    std::filesystem::path root_;
    std::string real_root_;
    bool has_project_file_ = false;
    /// By real path.
    std::map<std::string, std::unique_ptr<const TextFile>> files_;
};

}  // namespace graft::importer::godot
