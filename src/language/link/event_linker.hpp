#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "language/link/binder.hpp"
#include "language/link/linked_tree.hpp"

namespace graft::detail {

/// Returns the type of that field; or reports at `location` that there is none, and returns null.
[[nodiscard]] const ValueType* find_field_type(const EventDeclaration& event, std::string_view field,
                                               const Location& location, Problems& problems);

/// Gathers the events that a tree's files declare and name, and checks each use against its declaration.
class EventLinker {
public:
    EventLinker(LinkedTree& tree, Problems& problems) : tree_(tree), problems_(problems) {}

    /// Call it once for each file.
    void add_declarations(const SourceTree& file);

    /// `name` is the text with which the node or its transition names an event that it reacts to.
    void add_reader(JsonRef name, NodeIndex reader, const SourceTree& file);

    /// Links the params of a node whose type reads or sends an event.
    void link_node(NodeIndex index, const SourceNode& source, const SourceTree& file, Binder& binder);

    /// Call it once all nodes have been added.
    void finish();

private:
    /// Returns null, after an error if the file has `events`, unless the file declares the event.
    const EventDeclaration* find_declared(JsonRef name, const SourceTree& file);
    void bind_field(Node& node, const EventDeclaration& event, const Argument& param, Binder& binder);
    void add_kept_triggers(NodeIndex predicate, Vector<std::uint64_t>& events) const;

    LinkedTree& tree_;
    Problems& problems_;
    /// This has the event of each node that reads one.
    std::map<NodeIndex, std::uint64_t> events_read_;
};

}  // namespace graft::detail
