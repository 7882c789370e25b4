// What each node can do, whatever its leaves return and its keys hold. A warning must be true of every run,
// so each answer errs on the side that gives none.
#pragma once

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

    /// The first built-in at or below it that is there to take several ticks.
    NodeIndex wait = no_node;
    /// The first HasEvent at or below it.
    NodeIndex event_test = no_node;
    /// Whether a leaf at or below it is of an assumed type.
    bool has_assumed = false;
    /// Whether its parent can have finished with it while a sibling runs.
    bool precedes_runner = false;
};

/// One for each node. Working out how a machine can finish also warns of what it can never reach.
[[nodiscard]] std::vector<PossibleResults> find_possible_results(const LintedTree& tree);

/// Whether a PrioritySelector tries one child before the other. Both have literal weights.
[[nodiscard]] bool outranks(const LintedTree& tree, NodeIndex one, NodeIndex other);

}  // namespace graft::detail
