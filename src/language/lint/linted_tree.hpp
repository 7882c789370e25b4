#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/warnings.hpp"
#include "language/link/linked_tree.hpp"
#include "language/lint/repairs.hpp"
#include "language/reader/source_tree.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// What a file says of one param.
struct ParamFacts {
    bool is_given = false;
    bool is_bound = false;
    /// A literal number, or a bool as 0 or 1.
    std::optional<double> literal{};
};

/// A tree with its subtrees expanded and no errors, as the checks for warnings see it. Its nodes are in tree
/// order, so a loop forwards meets parents first, and a loop backwards meets children first.
class LintedTree {
public:
    /// `sources` has one entry for each of the tree's nodes.
    LintedTree(const LinkedTree& tree, std::span<const SourceNode* const> sources, const Catalog& catalog,
               Problems& problems);

    [[nodiscard]] NodeIndex size() const { return static_cast<NodeIndex>(sources_.size()); }
    [[nodiscard]] const Node& node(NodeIndex index) const { return tree_.nodes[index]; }
    [[nodiscard]] const SourceNode& source(NodeIndex index) const { return *sources_[index]; }
    [[nodiscard]] const KeyTable& keys() const { return tree_.keys; }

    /// What its type declares for a node with its params.
    [[nodiscard]] const Results& results(NodeIndex index) const;
    [[nodiscard]] ChildPolicy policy(NodeIndex index) const { return results(index).children; }
    /// The case of its type's `results_if` that those come from; null if there is none.
    [[nodiscard]] const ResultsCase* results_case(NodeIndex index) const { return cases_[index]; }
    [[nodiscard]] ParamFacts param(NodeIndex index, std::string_view name) const;
    /// The weight is empty for a binding.
    [[nodiscard]] std::optional<double> weight(NodeIndex index) const;
    /// Whether a node at or below it can commit, or runs the tree in a key, which might.
    [[nodiscard]] bool may_commit(NodeIndex index) const;
    /// Returns no_node for a state without a `child`.
    [[nodiscard]] NodeIndex child_of_state(NodeIndex state) const;
    /// Returns "enter", "exit", "do" or "when" for a node inside one in its own file; else empty.
    [[nodiscard]] std::string_view one_tick_field(NodeIndex index) const;

    /// Its type, in quotes.
    [[nodiscard]] std::string name(NodeIndex index) const;
    /// `"TYPE" is`, with its place.
    [[nodiscard]] Note where_is(NodeIndex index) const;

    /// Warns at a node, service, state or transition, or at its `field`, unless that object silences it.
    void warn(Warning kind, JsonRef object, std::string message, std::vector<Note> notes = {},
              std::string_view field = {}, const Repair& repair = {}) const;
    void warn(Warning kind, NodeIndex index, std::string message, std::vector<Note> notes = {},
              std::string_view field = {}, const Repair& repair = {}) const;

private:
    [[nodiscard]] const ResultsCase* find_case(NodeIndex index) const;

    const LinkedTree& tree_;
    std::span<const SourceNode* const> sources_;
    const Catalog& catalog_;
    Problems& problems_;
    /// For each node: the top node of the `enter`, `exit` or `when` that it is in.
    std::vector<NodeIndex> one_tick_roots_;
    std::vector<const ResultsCase*> cases_;
};

/// Whether the object's "silence" lists that kind.
[[nodiscard]] bool silences(JsonRef object, Warning kind);

}  // namespace graft::detail
