#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/godot/project.hpp"

namespace graft::importer::godot {

/// A node of a scene whose instanced scenes are expanded.
struct SceneNode {
    std::string name;
    /// The section that makes it, and then those that override its properties.
    std::vector<const Section*> sections{};
    /// Why the scene that it instances cannot be read. That matters only if a tree needs it.
    std::shared_ptr<const Refusal> fault{};
    std::vector<std::unique_ptr<SceneNode>> children{};
    std::map<std::string, SceneNode*, std::less<>> children_by_name{};
    SceneNode* parent = nullptr;

    /// The last of its sections that sets the property; null if none does.
    [[nodiscard]] const Section* setter_of(std::string_view property) const;
    [[nodiscard]] Value property(std::string_view property) const;
    /// Null if there is no node at that NodePath. With `stops_short`, it is the last one on the way.
    [[nodiscard]] SceneNode* find(std::string_view path, bool stops_short = false);
};

class Scenes {
public:
    Scenes(Project& project, Report& report) : project_(project), report_(report) {}

    /// The scene's root. It lasts as long as this object.
    SceneNode& expand(const TextFile& file);

private:
    void add(SceneNode& root, const Section& section);
    std::unique_ptr<SceneNode> make(const Section& section, std::size_t depth);
    std::unique_ptr<SceneNode> copy(const SceneNode& original, const Section& instancer, std::size_t depth);

    Project& project_;
    Report& report_;
    /// Null while it is being expanded.
    std::map<const TextFile*, std::unique_ptr<SceneNode>> roots_;
    std::map<std::string, std::shared_ptr<const Refusal>> faults_by_path_;
    std::size_t scenes_deep_ = 0;
    Budget budget_;
};

}  // namespace graft::importer::godot
