// The checks behind lint(). Each warns in the file that needs the fix, so a warning about a subtree does not
// depend on who uses it.
#pragma once

#include <span>

#include "language/lint/possible_results.hpp"
#include "language/lint/watch_paths.hpp"

namespace graft::detail {

using AllResults = std::span<const PossibleResults>;

/// Repeated actions, empty composites, children that are never reached, and what one tick cannot do.
void check_flow(const LintedTree& tree, AllResults possible);

/// Aborts without effect.
void check_aborts(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths);

/// Refusing decorators and services that keep a guard from doing its job.
void check_guards(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths);

struct MachineEndings {
    bool succeeds = false;
    bool fails = false;
};

/// States and transitions that are never reached. It needs the possible of the nodes below the machine only.
[[nodiscard]] MachineEndings check_machine(const LintedTree& tree, AllResults possible, NodeIndex machine);

}  // namespace graft::detail
