#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/godot/scripts.hpp"

namespace graft::importer::godot {

/// Adds LimboAI's trees to a source. The child of a BTNewScope becomes a tree of its own.
class LimboReader {
public:
    LimboReader(Source& source, Project& project, Scripts& scripts, Report& report)
        : source_(source), project_(project), scripts_(scripts), report_(report) {}

    /// Those that the file is, holds, or hands to a BTPlayer or a BTState. Returns whether there are any.
    bool add_trees_of(const TextFile& file);

private:
    /// That of a BTPlayer or a BTState, or those of the scene that a root inherits.
    bool add_played_tree(const Section& node);
    std::size_t add_tree(const Section& resource, const std::string& name, std::size_t depth);
    Element read_task(const Section& task, std::size_t depth);
    void read_children(Element& element, const Section& task, std::size_t depth);
    void read_scope(Element& element, const Section& task, std::size_t depth);
    std::vector<Attribute> variables_in(const Section* plan);

    Source& source_;
    Project& project_;
    Scripts& scripts_;
    Report& report_;
    std::map<const Section*, std::size_t> indices_;
    std::map<const TextFile*, bool> has_trees_;
    std::size_t scenes_deep_ = 0;
    /// The tasks above the one that is being read.
    std::set<const Section*> chain_;
};

}  // namespace graft::importer::godot
