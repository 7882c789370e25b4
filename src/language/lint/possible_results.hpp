// What each node can do, whatever its leaves return and its keys hold. A warning must be true of every run,
// so each answer errs on the side that gives none.
#pragma once

#include <span>
#include <vector>

#include "language/lint/linted_tree.hpp"

namespace graft::detail {

struct PossibleResults {
    // False only if it never does.
    bool succeeds = true;
    bool fails = true;
    bool runs = true;

    /// A node at or below it that is known to return `running` at times. An assumed type never is.
    NodeIndex runner = no_node;
    /// An action at or below it that has surely been ticked once it ends so.
    NodeIndex done_on_success = no_node;
    NodeIndex done_on_failure = no_node;

    /// The first node at or below it that is there to take several ticks.
    NodeIndex wait = no_node;
    /// The first node at or below it that looks for an event.
    NodeIndex event_test = no_node;
    /// Whether a leaf at or below it is of an assumed type.
    bool has_assumed = false;
    /// Whether its parent can have finished with it while a sibling runs.
    bool precedes_runner = false;
    /// Whether it is a state that its machine never enters.
    bool is_unreached = false;
};

[[nodiscard]] inline NodeIndex either(NodeIndex first, NodeIndex second) {
    return first != no_node ? first : second;
}

/// An action that has been ticked, however the node ends.
[[nodiscard]] inline NodeIndex done_either_way(const PossibleResults& node) {
    const bool is_sure = (!node.succeeds || node.done_on_success != no_node) &&
                         (!node.fails || node.done_on_failure != no_node);
    return is_sure ? either(node.done_on_success, node.done_on_failure) : no_node;
}

[[nodiscard]] constexpr bool goes_in_order(ChildPolicy policy) {
    return policy == ChildPolicy::UntilOneFails || policy == ChildPolicy::UntilOneSucceeds;
}

[[nodiscard]] constexpr bool goes_by_weight(ChildPolicy policy) {
    return policy >= ChildPolicy::HighestWeightFirst && policy <= ChildPolicy::OneAtRandom;
}

/// The list has one entry for each node. Working out how a machine can finish also warns of what it can never
/// reach.
[[nodiscard]] std::vector<PossibleResults> find_possible_results(const LintedTree& tree);

/// Errs on the other side: a node succeeds or fails only if that follows from declared results, so a game's
/// action without any never finishes. `possible` is what find_possible_results() gave.
[[nodiscard]] std::vector<PossibleResults> find_declared_results(const LintedTree& tree,
                                                                 std::span<const PossibleResults> possible);

/// Whether one child is tried before the other, when the highest weight goes first. Both have literal
/// weights.
[[nodiscard]] bool outranks(const LintedTree& tree, NodeIndex one, NodeIndex other);

}  // namespace graft::detail
