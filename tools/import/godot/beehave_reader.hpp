#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/godot/scene.hpp"
#include "import/godot/scripts.hpp"

namespace graft::importer::godot {

/// Adds Beehave's trees to a source. Its own nodes are known by their scripts' paths, and get their classes'
/// names as types.
class BeehaveReader {
public:
    BeehaveReader(Source& source, Project& project, Scripts& scripts, Report& report)
        : source_(source), project_(project), scripts_(scripts), report_(report), scenes_(project, report) {}

    /// Of a scene that `was_found` in a folder, it takes only the trees that the scene makes or changes. Any
    /// other may also be a lone branch. Returns whether there are any.
    bool add_trees_of(const TextFile& file, bool was_found);

private:
    /// Beehave's class for the node, or the one that its script extends. Empty if that is not known.
    std::string class_of(const SceneNode& node);
    Script* script_of(const SceneNode& node);
    void find_trees(SceneNode& node, std::vector<SceneNode*>& trees, std::vector<const SceneNode*>& unread);
    void add_tree(SceneNode& node, const std::string& name);
    void read_blackboard(SceneNode& tree_node, SourceTree& tree);
    Element read_node(const SceneNode& node, const std::string& path, std::size_t depth);
    void read_children(Element& element, const SceneNode& node, const std::string& path, std::size_t depth);
    void require_whole(const TextFile& file, bool ends_in_a_tree);

    Source& source_;
    Project& project_;
    Scripts& scripts_;
    Report& report_;
    Scenes scenes_;
    /// That of the tree that is being read.
    std::string actor_path_;
    /// The sections of the nodes that have been read.
    std::set<const Section*> read_;
    /// The name of the first tree to use each.
    std::map<const SceneNode*, std::string> blackboards_;
};

}  // namespace graft::importer::godot
