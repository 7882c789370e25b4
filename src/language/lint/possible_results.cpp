#include "language/lint/possible_results.hpp"

#include <algorithm>
#include <utility>

#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

NodeIndex either(NodeIndex first, NodeIndex second) {
    return first != no_node ? first : second;
}

/// An action that has been ticked, however the node ends.
NodeIndex done_either_way(const PossibleResults& node) {
    const bool is_sure = (!node.succeeds || node.done_on_success != no_node) &&
                         (!node.fails || node.done_on_failure != no_node);
    return is_sure ? either(node.done_on_success, node.done_on_failure) : no_node;
}

/// A selector is a sequence with success and failure swapped, and likewise for the parallels and repeats.
PossibleResults swapped(PossibleResults node, bool swaps = true) {
    if (swaps) {
        std::swap(node.succeeds, node.fails);
        std::swap(node.done_on_success, node.done_on_failure);
    }
    return node;
}

class Prospector {
public:
    explicit Prospector(const LintedTree& tree) : tree_(tree), all_(tree.size()) {}

    std::vector<PossibleResults> run() && {
        for (NodeIndex index = tree_.size(); index-- > 0;) {
            PossibleResults own = of_node(index);
            for (const NodeIndex child : children(index)) {
                own.wait = either(own.wait, all_[child].wait);
                own.event_test = either(own.event_test, all_[child].event_test);
                own.has_assumed = own.has_assumed || all_[child].has_assumed;
            }
            all_[index] = own;
            mark_passed_over(index);
        }
        return std::move(all_);
    }

private:
    [[nodiscard]] const std::vector<NodeIndex>& children(NodeIndex index) const {
        return tree_.node(index).children;
    }

    [[nodiscard]] bool is_literally(NodeIndex index, std::string_view param, double at_most) const {
        const JsonRef value = tree_.literal(index, param);
        return value && value.number() <= at_most;
    }

    [[nodiscard]] bool falls_back(NodeIndex picker) const {
        return tree_.is(picker, "PrioritySelector") || tree_.literal(picker, "fallback").is_true();
    }

    [[nodiscard]] PossibleResults of_node(NodeIndex index) const {
        const Node& node = tree_.node(index);
        if (node.type->origin == Origin::Assumed) {
            return {.has_assumed = true};
        }
        if (node.type->kind == NodeKind::Decorator) {
            return of_decorator(index, all_[node.children.front()]);
        }
        if (node.type->kind != NodeKind::Composite) {
            return of_leaf(index);
        }
        // An empty composite has a warning of its own, and must not cause others.
        if (node.children.empty() || node.role() == Role::State) {
            return {};
        }
        if (node.role() == Role::Machine) {
            const MachineEndings endings = check_machine(tree_, all_, index);
            return {endings.succeeds, endings.fails, true, index, index, index};
        }
        if (is_sequence(node.role()) || is_selector(node.role())) {
            return of_list(index, is_selector(node.role()));
        }
        if (tree_.is(index, "Parallel") || tree_.is(index, "ParallelAnySuccess")) {
            return of_parallel(index, tree_.is(index, "ParallelAnySuccess"));
        }
        return node.role() == Role::Picker ? of_picker(index) : of_other_parent(index);
    }

    /// One of the game's, or a built-in that there is no rule for.
    [[nodiscard]] PossibleResults of_other_parent(NodeIndex index) const {
        PossibleResults own;
        for (const NodeIndex child : children(index)) {
            own.runner = either(own.runner, all_[child].runner);
        }
        return own;
    }

    [[nodiscard]] PossibleResults of_leaf(NodeIndex index) const {
        if (tree_.node(index).type->kind == NodeKind::Condition) {
            return {.runs = false, .event_test = tree_.is(index, "HasEvent") ? index : no_node};
        }
        if (const NodeType& type = *tree_.node(index).type; type.origin == Origin::Game) {
            return {.runs = !type.is_instant,
                    .runner = type.is_instant ? no_node : index,
                    .done_on_success = index,
                    .done_on_failure = index};
        }
        if (tree_.is(index, "AlwaysRunning")) {
            return {.succeeds = false, .fails = false, .runner = index, .wait = index};
        }
        if ((tree_.is(index, "WaitTime") && !is_literally(index, "seconds", 0)) ||
            (tree_.is(index, "WaitTicks") && !is_literally(index, "ticks", 1))) {
            return {.fails = false, .runner = index, .done_on_success = index, .wait = index};
        }
        if (tree_.is(index, "Set") || tree_.is(index, "Emit")) {
            return {.fails = false, .runs = false, .done_on_success = index};
        }
        if (tree_.is(index, "AlwaysFailure")) {
            return {.succeeds = false, .runs = false};
        }
        const bool just_succeeds = tree_.is(index, "AlwaysSuccess") || tree_.is(index, "Log") ||
                                   tree_.is(index, "WaitTime") || tree_.is(index, "WaitTicks");
        return {.fails = !just_succeeds, .runs = !just_succeeds};
    }

    [[nodiscard]] PossibleResults of_decorator(NodeIndex index, PossibleResults child) const {
        const Role role = tree_.node(index).role();
        if (role == Role::SubTree || role == Role::Inverter) {
            return swapped(child, role == Role::Inverter);
        }
        if (role == Role::ForceSuccess || role == Role::ForceFailure) {
            return swapped(
                {child.succeeds || child.fails, false, child.runs, child.runner, done_either_way(child)},
                role == Role::ForceFailure);
        }
        if (role == Role::Cooldown) {
            // Its child is not ticked again straight away.
            return {child.succeeds, true, child.runs, child.runner};
        }
        if (tree_.is(index, "LimitTicks") && is_literally(index, "ticks", 0)) {
            return {.succeeds = false, .runs = false};
        }
        if (tree_.is(index, "LimitTicks") && !tree_.literal(index, "ticks")) {
            // A binding may give no tick at all.
            return {child.succeeds, true, child.runs, child.runner, child.done_on_success};
        }
        if (tree_.is(index, "LimitTicks") || tree_.is(index, "LimitTime")) {
            child.done_on_failure = child.runs ? done_either_way(child) : child.done_on_failure;
            child.fails = child.fails || child.runs;
            return child;
        }
        const bool repeats = tree_.is(index, "Repeat") || tree_.is(index, "RepeatUntilSuccess") ||
                             tree_.is(index, "RepeatUntilFailure");
        return repeats ? of_repeat(index, child) : of_other_parent(index);
    }

    [[nodiscard]] PossibleResults of_repeat(NodeIndex index, PossibleResults child) const {
        const bool counts_successes = !tree_.is(index, "RepeatUntilSuccess");
        const bool counts_failures = !tree_.is(index, "RepeatUntilFailure");
        const bool is_counted = (counts_successes && child.succeeds) || (counts_failures && child.fails);
        if (is_counted && !is_literally(index, "count", 1)) {
            child.runs = true;
            child.runner = either(child.runner, index);
            child.wait = either(child.wait, index);
        }
        if (tree_.source(index).arguments.empty()) {
            child.succeeds = child.succeeds && !counts_successes;
            child.fails = child.fails && !counts_failures;
        }
        return child;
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
            always_picks = always_picks || weight.has_value();
            has_last_resort = has_last_resort || (weight && !child.fails);
        }
        own.fails = falls_back(index) ? !has_last_resort : own.fails || !always_picks;
        own.done_on_success = always_acts ? own.done_on_success : no_node;
        return own;
    }

    void mark_passed_over(NodeIndex index) {
        const Role role = tree_.node(index).role();
        const std::vector<NodeIndex>& members = children(index);
        const bool by_rank =
            tree_.is(index, "PrioritySelector") &&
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
        const bool in_order = by_rank || is_sequence(role) || is_selector(role);
        // A ResumingSequence also looks back when it takes up its place, whether or not a child runs.
        runners += tree_.is(index, "ResumingSequence") ? members.size() : 0;
        if (runners == 0 || (role == Role::Picker && !falls_back(index))) {
            return;
        }
        for (const NodeIndex child : members) {
            all_[child].precedes_runner =
                in_order ? precedes(child, last_runner) : runners > 1 || child != last_runner;
        }
    }

    const LintedTree& tree_;
    std::vector<PossibleResults> all_;
};

}  // namespace

std::vector<PossibleResults> find_possible_results(const LintedTree& tree) {
    return Prospector{tree}.run();
}

bool outranks(const LintedTree& tree, NodeIndex one, NodeIndex other) {
    return std::pair{tree.weight(one), other} > std::pair{tree.weight(other), one};
}

}  // namespace graft::detail
