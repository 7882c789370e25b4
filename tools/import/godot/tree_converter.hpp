#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "import/godot/task_properties.hpp"
#include "import/godot/variables.hpp"

namespace graft::importer::godot {

/// What the conversions of LimboAI's and Beehave's trees have in common. Each object converts one tree, once.
class TreeConverter {
public:
    TreeConverter(const Source& whole, const std::vector<Tree>& drafts, Variables own, Report& warnings)
        : source(whole), trees(drafts), variables(own), report(warnings) {}
    TreeConverter(const TreeConverter&) = delete;
    TreeConverter& operator=(const TreeConverter&) = delete;
    virtual ~TreeConverter() = default;

    /// The root.
    [[nodiscard]] Node convert_tree();

protected:
    /// One of the library's own. If it throws Unconvertible, it does so before it converts any child.
    virtual Node stock(const Element& element, TaskProperties& properties) = 0;

    Node convert(const Element& element);
    std::vector<Node> children_of(const Element& element);
    /// Its first enabled child. Any others never run, and are kept beside that, disabled.
    Node only_child(const Element& element);
    /// Its children in an order that is drawn at each start, by their weights, until one fails.
    Node shuffled_sequence(std::vector<Node> children);
    /// Stands in, with a warning, for a task that can only log an error and fail.
    Node unfinished(const Element& element, TaskProperties& properties, const std::string& lack);
    /// `node`, for an element that ticks none of its children. They are kept beside it, disabled.
    Node beside_idle_children(const Element& element, Node node);

    const Source& source;
    const std::vector<Tree>& trees;
    Variables variables;
    Report& report;
    /// Those of the element that is being converted.
    std::vector<const Element*> ancestors;
    /// What the tree does once, before its first tick, and what it does before each.
    std::vector<Node> set_up;
    std::vector<Node> services;

private:
    void declare(const Attribute& variable, const SourceTree& tree);
    Node custom(const Element& element, TaskProperties& properties);
    Argument param_for(const Element& element, const Attribute& property);
    void label(Node& node, const Element& element);

    std::set<std::string> ids_;
};

/// The smallest step in time that the result writes. It turns "at least" into "more than", and back.
inline constexpr double microsecond = 1e-6;

/// `seconds`, without the digits that adding a microsecond leaves.
[[nodiscard]] Argument rounded_seconds(double seconds);

}  // namespace graft::importer::godot
