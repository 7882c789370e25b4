// Another tool's trees, as read from its files and before anything is converted.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/diagnostics.hpp>

namespace graft::importer {

/// A port or a property. Both tools' values are text until a use gives them a type.
struct Attribute {
    std::string name;
    std::string value;

    /// For one that only a comment can keep.
    [[nodiscard]] std::string as_comment() const { return name + ": " + value; }
};

/// One node.
struct Element {
    std::string type;
    Location location{};
    /// Its kind, as `graft.nodes.json` spells it, if the source says so here.
    std::string kind{};
    /// The author's name for it, and the editor's.
    std::string label{};
    std::string uuid{};
    std::string description{};
    std::vector<Attribute> attributes{};
    std::vector<Element> children{};
    /// The index of the tree that it runs.
    std::optional<std::size_t> callee{};

    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
};

struct Port {
    std::string name;
    /// Graft's name for it; empty if the source gives none.
    std::string type{};
    std::optional<std::string> default_text{};
    std::string description{};
    bool is_output = false;
};

/// What the source declares about one of the game's node types.
struct Model {
    std::string kind;
    std::string description{};
    std::vector<Port> ports{};

    [[nodiscard]] const Port* find(std::string_view name) const;
};

using Models = std::map<std::string, Model, std::less<>>;

struct SourceTree {
    std::string name;
    Location location;
    std::string description{};
    /// None for a tree that its author left empty.
    std::optional<Element> root{};
    /// Behavior3's properties of a tree.
    std::vector<Attribute> properties{};
    /// BehaviorTree.CPP's.
    int format = 4;
};

struct Source {
    std::vector<SourceTree> trees;
    std::size_t main = 0;
    Models models;
};

/// The trees' indices, each after those that it runs. Refuses a tree that reaches itself.
[[nodiscard]] std::vector<std::size_t> callees_first(const Source& source);

/// For each tree, whether another runs it.
[[nodiscard]] std::vector<bool> find_called(const Source& source);

/// Refuses a node, or a type, with too many attributes.
void check_port_count(const Location& location, std::size_t count);

/// Refuses a source as soon as it is too deep or too large, whatever its references would multiply it to.
class Budget {
public:
    /// A root's depth is 1.
    void spend_node(const Location& location, std::size_t depth);
    void spend_text(const Location& location, std::size_t bytes);

private:
    std::size_t nodes_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace graft::importer
