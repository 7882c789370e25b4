// Another tool's trees, as read from its files and before anything is converted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <graft/diagnostics.hpp>

namespace graft::importer {

/// A port or a property.
struct Attribute {
    std::string name;
    /// Plain text, or for Godot a value as its files write it.
    std::string value;
    /// Graft's name for its type, if the source says. Otherwise a use gives it one.
    std::string type{};
    /// Whether `value` names a blackboard entry.
    bool is_entry = false;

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
    bool is_disabled = false;
    /// Whether its type is the game's own, even if it has the name of one of the library's.
    bool is_custom = false;

    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
};

struct Port {
    std::string name;
    /// Graft's name for it, or `any_type`; empty if the source gives none.
    std::string type{};
    std::optional<std::string> default_text{};
    std::string description{};
    bool is_output = false;
    /// In place of `default_text`, for a source whose values have types.
    std::string default_json{};
};

inline constexpr std::string_view any_type = "any";

/// What the source declares about one of the game's node types.
struct Model {
    std::string kind;
    std::string description{};
    std::vector<Port> ports{};
    bool takes_other_ports = false;

    [[nodiscard]] const Port* find(std::string_view name) const;
};

using Models = std::map<std::string, Model, std::less<>>;

enum class Library : std::uint8_t { Behavior3, BehaviorTreeCpp, LimboAi, Beehave };

struct SourceTree {
    Library library;
    std::string name;
    Location location;
    std::string description{};
    /// None for a tree that its author left empty.
    std::optional<Element> root{};
    /// The blackboard entries that it declares, with their first values.
    std::vector<Attribute> properties{};
    /// BehaviorTree.CPP's.
    int format = 4;
};

struct Source {
    std::vector<SourceTree> trees;
    std::size_t main = 0;
    Models models;
    /// Those that keys may have besides Graft's, whether or not any does.
    std::set<std::string> value_types;
};

/// The first tree with a root that no other runs; failing that, the first with a root.
[[nodiscard]] std::optional<std::size_t> first_top_tree(const Source& source);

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
