// The checks behind lint(). Each warns in the file that needs the fix, so a warning about a subtree does not
// depend on who uses it.
#pragma once

#include <span>
#include <vector>

#include "language/lint/possible_results.hpp"
#include "language/lint/watch_paths.hpp"

namespace graft::detail {

using AllResults = std::span<const PossibleResults>;

/// Warns of repeated actions, empty composites, children that are never reached, and what one tick cannot do.
void check_flow(const LintedTree& tree, AllResults possible);

/// Warns of aborts without effect.
void check_aborts(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths);

/// Warns of refusing decorators and services that keep a guard from doing its job.
void check_guards(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths);

/// Warns of states that idle once their child finishes, and of those that are left before it runs.
void check_states(const LintedTree& tree, AllResults possible);

/// Warns of params without effect, and of places whose nodes disagree on their number.
void check_params(const LintedTree& tree);

/// Warns of kept events that are used up before they can be taken.
void check_events(const LintedTree& tree);
/// Warns of commitments that never end, and of `force` where there are none.
void check_commitments(const LintedTree& tree, AllResults possible);

struct MachineReach {
    bool succeeds = false;
    bool fails = false;
    std::vector<NodeIndex> unreached_states;
};

/// Warns of states and transitions that are never reached. It reads the results of the nodes below the
/// machine only.
[[nodiscard]] MachineReach check_machine(const LintedTree& tree, AllResults possible, NodeIndex machine);

}  // namespace graft::detail
