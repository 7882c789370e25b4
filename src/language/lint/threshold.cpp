#include "language/lint/threshold.hpp"

#include <limits>

namespace graft::detail {
namespace {

/// How many children a param asks for: at least, and at most.
struct WantedCount {
    double least;
    double most;
};

WantedCount wanted_by(const ParamFacts& param, double otherwise) {
    if (param.is_bound) {
        return {1, std::numeric_limits<double>::infinity()};
    }
    return {param.literal.value_or(otherwise), param.literal.value_or(otherwise)};
}

/// Counts the children's results, in the order in which they are ticked.
struct ThresholdTally {
    double children = 0;
    WantedCount successes{};
    WantedCount failures{};
    double may_succeed = 0;
    double may_fail = 0;
    /// These count the children that end so on their first tick, in every run.
    double must_succeed = 0;
    double must_fail = 0;

    void add(const PossibleResults& child) {
        may_succeed += child.succeeds ? 1 : 0;
        may_fail += child.fails ? 1 : 0;
        must_succeed += !child.fails && !child.runs ? 1 : 0;
        must_fail += !child.succeeds && !child.runs ? 1 : 0;
    }

    [[nodiscard]] bool can_succeed() const { return may_succeed >= successes.least; }
    [[nodiscard]] bool can_fail() const {
        return may_fail >= failures.least || children - may_fail < successes.most;
    }
    [[nodiscard]] bool surely_fails() const {
        return must_fail >= failures.most || children - must_fail < successes.least;
    }
    [[nodiscard]] bool is_decided() const { return must_succeed >= successes.most || surely_fails(); }
};

void warn_of_unticked(const LintedTree& tree, NodeIndex parent, NodeIndex child) {
    const bool is_first = tree.node(child).rank == 0;
    tree.warn(
        Warning::UnreachableChild, child,
        tree.name(child) + " can never be reached, because " + tree.name(parent) +
            (is_first ? " wants more successes than it has children; lower that number"
                      : " is always decided by the children before it; reorder them, or change its params"));
}

}  // namespace

PossibleResults of_threshold(const LintedTree& tree, AllResults possible, NodeIndex parent, bool warns) {
    const Results& results = tree.results(parent);
    const Vector<NodeIndex>& children = tree.node(parent).children;
    const bool stops_early = results.children == ChildPolicy::Threshold;
    const auto count = static_cast<double>(children.size());
    ThresholdTally tally{count, wanted_by(tree.param(parent, results.successes), count),
                         wanted_by(tree.param(parent, results.failures), count + 1)};

    PossibleResults own{.runs = false};
    bool all_finish = true;
    // It stays true for as long as the next child is ticked in every run.
    bool is_sure_of_tick = true;
    for (const NodeIndex below : children) {
        if (stops_early && tally.is_decided()) {
            if (warns) {
                warn_of_unticked(tree, parent, below);
            }
            break;
        }
        is_sure_of_tick = !stops_early || (is_sure_of_tick && !tally.can_succeed() && !tally.can_fail());
        const PossibleResults& child = possible[below];
        if (is_sure_of_tick && (!child.runs || tree.node(below).children.empty())) {
            own.done_on_success = either(own.done_on_success, done_either_way(child));
        }
        own.runs = own.runs || child.runs;
        own.runner = either(own.runner, child.runner);
        all_finish = all_finish && (child.succeeds || child.fails);
        tally.add(child);
    }
    own.done_on_failure = own.done_on_success;
    own.succeeds = tally.can_succeed() && (stops_early || (all_finish && !tally.surely_fails()));
    own.fails = tally.can_fail() && (stops_early || all_finish);
    if (stops_early && tally.is_decided()) {
        own.runs = false;
        own.runner = no_node;
    }
    return own;
}

}  // namespace graft::detail
