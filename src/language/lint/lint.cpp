#include "language/lint/lint.hpp"

#include "language/lint/checks.hpp"

namespace graft::detail {

void lint(const LinkedTree& linked, std::span<const SourceNode* const> sources, const Catalog& catalog,
          Problems& problems) {
    const LintedTree tree{linked, sources, catalog, problems};
    const std::vector<PossibleResults> possible = find_possible_results(tree);
    const std::vector<WatchPath> paths = find_watch_paths(tree, possible);
    check_flow(tree, possible);
    check_aborts(tree, possible, paths);
    check_guards(tree, possible, paths);
    check_states(tree, possible);
    check_params(tree);
    check_events(tree);
    check_commitments(tree, possible);
}

}  // namespace graft::detail
