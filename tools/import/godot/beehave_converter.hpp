#pragma once

#include <map>
#include <string>
#include <string_view>

#include "import/godot/tree_converter.hpp"

namespace graft::importer::godot {

/// Whether it is one of Beehave's classes that can stand in a tree.
[[nodiscard]] bool is_beehave_node(std::string_view type);

/// Follows Beehave 2.8.
class BeehaveConverter final : public TreeConverter {
public:
    using TreeConverter::TreeConverter;

    struct Task {
        const Element& element;
        TaskProperties& properties;
    };
    using Handler = Node (BeehaveConverter::*)(Task);
    static const std::map<std::string_view, Handler>& rules();

private:
    // beehave_converter.cpp
    Node stock(const Element& element, TaskProperties& properties) override;
    /// Whether a node above the current one may turn away from it.
    [[nodiscard]] bool can_be_halted() const;
    Node top(Task task);
    Node constant(Task task);
    Node in_turn(Task task);
    Node star(Task task);
    Node at_random(Task task);
    Node parallel(Task task);
    Node plain_decorator(Task task);
    Node repeater(Task task);
    Node limiter(Task task);
    Node delay(Task task);
    Node cooldown(Task task);
    /// For a decorator that never tells its child that it has finished.
    Node unreset_child(const Element& element);

    // beehave_blackboard.cpp
    Node compare(Task task);
    Node set(Task task);
    Node has_or_erase(Task task);
    std::string key_named_by(Task task);
};

}  // namespace graft::importer::godot
