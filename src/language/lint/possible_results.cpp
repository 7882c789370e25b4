#include "language/lint/possible_results.hpp"

#include <algorithm>
#include <utility>

#include "language/lint/checks.hpp"
#include "language/lint/threshold.hpp"

namespace graft::detail {

namespace {

/// An action that has surely been ticked once a parent returns that status.
NodeIndex done_before(Status status, const Results& parent, PossibleResults below) {
    if (parent.alone.has(status)) {
        return no_node;
    }
    if (!below.runs || !parent.after_running.has(status)) {
        below.succeeds = below.succeeds && parent.after_success.has(status);
        below.fails = below.fails && parent.after_failure.has(status);
    }
    below.done_on_success = below.succeeds ? below.done_on_success : no_node;
    below.done_on_failure = below.fails ? below.done_on_failure : no_node;
    return done_either_way(below);
}

/// A selector is a sequence with success and failure swapped, and likewise for the parallels.
PossibleResults swapped(PossibleResults node, bool swaps = true) {
    if (swaps) {
        std::swap(node.succeeds, node.fails);
        std::swap(node.done_on_success, node.done_on_failure);
    }
    return node;
}

class ResultsFinder {
public:
    /// With `possible`, it finds the declared results, and warns of nothing.
    explicit ResultsFinder(const LintedTree& tree, AllResults possible = {})
        : tree_(tree), possible_(possible), all_(tree.size()) {}

    std::vector<PossibleResults> run() && {
        for (NodeIndex index = tree_.size(); index-- > 0;) {
            PossibleResults own = of_node(index);
            if (is_strict()) {
                own.succeeds = own.succeeds && possible_[index].succeeds && !is_undeclared(index);
                own.fails = own.fails && possible_[index].fails && !is_undeclared(index);
            }
            NodeIndex wait_below = no_node;
            for (const NodeIndex child : children(index)) {
                wait_below = either(wait_below, all_[child].wait);
                own.event_test = either(own.event_test, all_[child].event_test);
                own.has_assumed = own.has_assumed || all_[child].has_assumed;
            }
            own.wait = either(wait_below, own.wait);
            all_[index] = own;
            mark_passed_over(index);
        }
        return std::move(all_);
    }

private:
    [[nodiscard]] const Vector<NodeIndex>& children(NodeIndex index) const {
        return tree_.node(index).children;
    }

    [[nodiscard]] bool is_strict() const { return !possible_.empty(); }

    [[nodiscard]] bool is_undeclared(NodeIndex index) const {
        const Node& node = tree_.node(index);
        if (node.type->origin == Origin::Assumed ||
            (node.type->kind == NodeKind::Composite && node.children.empty())) {
            return true;
        }
        return tree_.policy(index) == ChildPolicy::Unknown && node.type->kind != NodeKind::Condition &&
               !node.is_machine();
    }

    [[nodiscard]] PossibleResults of_machine(NodeIndex index) {
        if (is_strict()) {
            return possible_[index];
        }
        const MachineReach reach = check_machine(tree_, all_, index);
        for (const NodeIndex state : reach.unreached_states) {
            all_[state].is_unreached = true;
        }
        return {reach.succeeds, reach.fails, true, index, index, index};
    }

    [[nodiscard]] PossibleResults of_node(NodeIndex index) {
        const Node& node = tree_.node(index);
        const NodeType& type = *node.type;
        if (type.origin == Origin::Assumed) {
            return {.has_assumed = true};
        }
        // An empty composite has a warning of its own, and must not cause others.
        if (type.kind == NodeKind::Composite && (node.children.empty() || node.is_state())) {
            return {};
        }
        if (node.is_machine()) {
            return of_machine(index);
        }
        if (node.site) {
            return {};  // It may be handed any tree.
        }
        if (node.children.empty()) {
            return of_leaf(index);
        }
        if (tree_.policy(index) == ChildPolicy::Unknown) {
            return of_unknown_parent(index);
        }
        return of_parent(index, of_children(index));
    }

    [[nodiscard]] PossibleResults of_unknown_parent(NodeIndex index) const {
        PossibleResults own;
        for (const NodeIndex child : children(index)) {
            own.runner = either(own.runner, all_[child].runner);
        }
        return own;
    }

    [[nodiscard]] PossibleResults of_leaf(NodeIndex index) const {
        const NodeType& type = *tree_.node(index).type;
        const Results& results = tree_.results(index);
        const auto gives = [&](Status status) {
            return results.children == ChildPolicy::Unknown || results.alone.has(status);
        };
        const bool is_action = type.kind == NodeKind::Action;
        PossibleResults own{gives(Status::Success), gives(Status::Failure),
                            is_action && !type.is_instant && gives(Status::Running)};
        own.runner = own.runs ? index : no_node;
        own.wait = own.runs && results.waits ? index : no_node;
        if (is_action && !results.is_harmless) {
            own.done_on_success = own.succeeds ? index : no_node;
            own.done_on_failure = own.fails ? index : no_node;
        }
        own.event_test = !type.traits.reads_event.empty() ? index : no_node;
        return own;
    }

    /// What the node's children come to, taken together.
    [[nodiscard]] PossibleResults of_children(NodeIndex index) {
        switch (const ChildPolicy policy = tree_.policy(index)) {
            case ChildPolicy::Only:
            case ChildPolicy::UntilOneFails:
            case ChildPolicy::UntilOneSucceeds:
                return of_list(index, policy == ChildPolicy::UntilOneSucceeds);
            case ChildPolicy::HighestWeightFirst:
            case ChildPolicy::RandomOrder:
            case ChildPolicy::OneAtRandom:
                return of_picker(index);
            case ChildPolicy::AllMustSucceed:
            case ChildPolicy::OneMustSucceed:
                return of_parallel(index, policy == ChildPolicy::OneMustSucceed);
            case ChildPolicy::Threshold:
            case ChildPolicy::ThresholdAfterAll:
                return of_threshold(tree_, all_, index, !is_strict());
            case ChildPolicy::Unknown:
            case ChildPolicy::None:
                break;
        }
        return {.succeeds = false, .fails = false, .runs = false};
    }

    [[nodiscard]] PossibleResults of_parent(NodeIndex index, const PossibleResults& below) const {
        const Results& results = tree_.results(index);
        const auto after_finish = [&](Status status) {
            return results.alone.has(status) || (below.succeeds && results.after_success.has(status)) ||
                   (below.fails && results.after_failure.has(status));
        };
        const auto gives = [&](Status status) {
            return after_finish(status) || (below.runs && results.after_running.has(status));
        };
        PossibleResults own{gives(Status::Success), gives(Status::Failure), gives(Status::Running)};
        own.wait = results.waits && after_finish(Status::Running) ? index : no_node;
        own.runner = either(results.after_running.has(Status::Running) ? below.runner : no_node, own.wait);
        // What refuses its child, or keeps its place, does not tick the same action again straight away.
        if (!tree_.node(index).type->traits.can_refuse) {
            own.done_on_success = done_before(Status::Success, results, below);
            own.done_on_failure =
                results.keeps_place ? no_node : done_before(Status::Failure, results, below);
        }
        return own;
    }

    [[nodiscard]] PossibleResults of_list(NodeIndex index, bool selects) const {
        PossibleResults own{.fails = false, .runs = false};
        for (const NodeIndex below : children(index)) {
            const PossibleResults child = swapped(all_[below], selects);
            if (child.fails) {
                const NodeIndex done = either(own.done_on_success, child.done_on_failure);
                own.done_on_failure = !own.fails || done == no_node ? done : own.done_on_failure;
                own.fails = true;
            }
            own.runs = own.runs || child.runs;
            own.runner = either(own.runner, child.runner);
            own.done_on_success = either(own.done_on_success, child.done_on_success);
            own.succeeds = child.succeeds;
            if (!own.succeeds) {
                break;
            }
        }
        return swapped(own, selects);
    }

    [[nodiscard]] PossibleResults of_parallel(NodeIndex index, bool any_success) const {
        PossibleResults own{.fails = false, .runs = false};
        bool ends_at_once = false;
        for (const NodeIndex below : children(index)) {
            const PossibleResults child = swapped(all_[below], any_success);
            own.succeeds = own.succeeds && child.succeeds;
            own.fails = own.fails || child.fails;
            own.runs = own.runs || child.runs;
            own.runner = either(own.runner, child.runner);
            own.done_on_success = either(own.done_on_success, child.done_on_success);
            own.done_on_failure = either(own.done_on_failure, done_either_way(child));
            ends_at_once = ends_at_once || (!child.succeeds && !child.runs);
        }
        if (ends_at_once) {
            own.runs = false;
            own.runner = no_node;
        }
        return swapped(own, any_success);
    }

    [[nodiscard]] PossibleResults of_picker(NodeIndex index) const {
        PossibleResults own{.succeeds = false, .fails = false, .runs = false};
        bool always_picks = false;
        bool has_last_resort = false;
        bool always_acts = true;
        for (const NodeIndex below : children(index)) {
            const std::optional<double> weight = tree_.weight(below);
            if (weight && *weight <= 0) {
                continue;
            }
            const PossibleResults& child = all_[below];
            own.succeeds = own.succeeds || child.succeeds;
            own.fails = own.fails || child.fails;
            own.runs = own.runs || child.runs;
            own.runner = either(own.runner, child.runner);
            own.done_on_success = either(own.done_on_success, child.done_on_success);
            always_acts = always_acts && (!child.succeeds || child.done_on_success != no_node);
            const bool is_candidate = weight || is_strict();
            always_picks = always_picks || is_candidate;
            has_last_resort = has_last_resort || (is_candidate && !child.fails);
        }
        own.fails =
            tree_.policy(index) != ChildPolicy::OneAtRandom ? !has_last_resort : own.fails || !always_picks;
        own.done_on_success = always_acts ? own.done_on_success : no_node;
        return own;
    }

    void mark_passed_over(NodeIndex index) {
        const Results& results = tree_.results(index);
        const Vector<NodeIndex>& members = children(index);
        const bool by_rank =
            results.children == ChildPolicy::HighestWeightFirst &&
            std::ranges::all_of(members, [&](NodeIndex child) { return tree_.weight(child).has_value(); });
        const auto precedes = [&](NodeIndex one, NodeIndex other) {
            return by_rank ? outranks(tree_, one, other) : one < other;
        };
        NodeIndex last_runner = no_node;
        std::size_t runners = 0;
        for (const NodeIndex child : members) {
            if (all_[child].runs) {
                ++runners;
                last_runner = last_runner == no_node || precedes(last_runner, child) ? child : last_runner;
            }
        }
        const bool in_order = by_rank || (goes_in_order(results.children) && !results.keeps_place);
        // A node that keeps its place also looks back when it takes that up, whether or not a child runs.
        runners += results.keeps_place ? members.size() : 0;
        if (runners == 0 || results.children == ChildPolicy::OneAtRandom) {
            return;
        }
        for (const NodeIndex child : members) {
            all_[child].precedes_runner =
                in_order ? precedes(child, last_runner) : runners > 1 || child != last_runner;
        }
    }

    const LintedTree& tree_;
    AllResults possible_;
    std::vector<PossibleResults> all_;
};

}  // namespace

std::vector<PossibleResults> find_possible_results(const LintedTree& tree) {
    return ResultsFinder{tree}.run();
}

std::vector<PossibleResults> find_declared_results(const LintedTree& tree, AllResults possible) {
    return ResultsFinder{tree, possible}.run();
}

bool outranks(const LintedTree& tree, NodeIndex one, NodeIndex other) {
    return std::pair{tree.weight(one), other} > std::pair{tree.weight(other), one};
}

}  // namespace graft::detail
