#include <algorithm>

#include "base/text.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

void check_empty(const LintedTree& tree, NodeIndex index) {
    const JsonRef json = tree.source(index).json;
    const bool has_disabled = json.find("children").size() > 0;
    const bool is_member = json.name().empty();
    tree.warn(Warning::EmptyComposite, index,
              tree.name(index) + (has_disabled ? " is empty, as all its children are disabled; disable it too"
                                               : " is empty, with no children; give it some, or remove it"),
              {}, {},
              has_disabled && is_member ? set_field("Disable it too", json, "disabled", "true") : Repair{});
}

void check_repeats(const LintedTree& tree, AllResults possible, NodeIndex sequence) {
    NodeIndex action = no_node;
    for (const NodeIndex child : tree.node(sequence).children) {
        const PossibleResults& own = possible[child];
        if (action != no_node && own.runner != no_node) {
            tree.warn(
                Warning::RepeatedAction, sequence,
                tree.name(sequence) + " starts over on every tick, so it repeats " + tree.name(action) +
                    " while " + tree.name(own.runner) +
                    R"( runs; use "MemSequence", which resumes where it was)",
                {tree.where_is(action), tree.where_is(own.runner)}, {},
                set_field(R"(Use "MemSequence")", tree.source(sequence).json, "type", R"("MemSequence")"));
            return;
        }
        if (!own.succeeds) {
            return;
        }
        action = action != no_node ? action : own.done_on_success;
    }
}

/// Why a composite never gets past this child, and what to do about it.
std::string explain_dead_end(const LintedTree& tree, const PossibleResults& own, NodeIndex child) {
    if (own.succeeds || own.fails) {
        return tree.name(child) + (own.succeeds ? " never fails" : " never succeeds");
    }
    return tree.name(child) + " never finishes";
}

void check_list_end(const LintedTree& tree, AllResults possible, NodeIndex list) {
    const Vector<NodeIndex>& children = tree.node(list).children;
    const bool selects = tree.policy(list) == ChildPolicy::UntilOneSucceeds;
    const auto last = std::ranges::find_if(children, [&](NodeIndex child) {
        return !(selects ? possible[child].fails : possible[child].succeeds);
    });
    if (const auto lost = children.end() - last - 1; lost > 0) {
        const std::string others = lost > 1 ? " and what follows it" : "";
        tree.warn(Warning::UnreachableChild, last[1],
                  tree.name(last[1]) + others + " can never be reached, because the earlier " +
                      explain_dead_end(tree, possible[*last], *last) + "; reorder the two, or remove one",
                  {tree.where_is(*last)});
    }
}

void check_weights(const LintedTree& tree, AllResults possible, NodeIndex picker) {
    const Vector<NodeIndex>& children = tree.node(picker).children;
    NodeIndex last_tried = no_node;
    for (const NodeIndex child : children) {
        if (tree.policy(picker) == ChildPolicy::HighestWeightFirst && tree.weight(child) > 0 &&
            !possible[child].fails && (last_tried == no_node || outranks(tree, child, last_tried))) {
            last_tried = child;
        }
    }
    for (const NodeIndex child : children) {
        const std::optional<double> weight = tree.weight(child);
        if (weight && *weight <= 0) {
            tree.warn(Warning::UnreachableChild, child,
                      tree.name(child) + R"( can never be reached, because its "weight" is not above 0; )"
                                         R"(raise it, or write "disabled": true)",
                      {}, "weight");
        } else if (weight && last_tried != no_node && outranks(tree, last_tried, child)) {
            tree.warn(Warning::UnreachableChild, child,
                      tree.name(child) + " can never be reached, because " +
                          explain_dead_end(tree, possible[last_tried], last_tried) +
                          R"( and is tried first; raise its "weight", or remove it)",
                      {tree.where_is(last_tried)});
        }
    }
}

/// A SubTree answers for what its file holds, since that file may be fine elsewhere.
void check_one_tick(const LintedTree& tree, const PossibleResults& own, NodeIndex index) {
    const std::string_view field = tree.one_tick_field(index);
    const auto warn = [&](Warning kind, NodeIndex culprit, const std::string& words) {
        if (culprit == index) {
            tree.warn(kind, index, tree.name(index) + words);
        } else if (culprit != no_node && tree.node(index).is_subtree()) {
            tree.warn(kind, index, "this subtree's " + tree.name(culprit) + words, {tree.where_is(culprit)});
        }
    };
    if (own.wait != no_node) {
        warn(Warning::WaitInEnterOrExit, own.wait,
             " is halted at once, because " + in_quotes(field) + " gets only one tick and cannot wait; " +
                 (field == "enter" ? R"(move it to the state's "child")"
                                   : R"(move it to the "child" of a state of its own)"));
    }
    if (own.event_test != no_node) {
        warn(Warning::InvisibleEvent, own.event_test,
             (tree.node(own.event_test).type->kind == NodeKind::Condition ? " always fails, because "
                                                                          : " finds nothing, because ") +
                 in_quotes(field) + R"( sees no events; use a transition's "event")");
    }
}

void warn_of_no_tick(const LintedTree& tree, NodeIndex parent) {
    const NodeIndex child = tree.node(parent).children.front();
    const ResultsCase* cause = tree.results_case(parent);
    const char* const verb = cause != nullptr && cause->is == ParamIs::AtMost ? "raise " : "change ";
    tree.warn(Warning::UnreachableChild, child,
              tree.name(child) + " can never be reached, because " + tree.name(parent) +
                  " gives it no tick; " + (cause != nullptr ? verb + in_quotes(cause->param) : "remove it"));
}

void check_children(const LintedTree& tree, AllResults possible, NodeIndex index) {
    const Results& results = tree.results(index);
    if (results.children == ChildPolicy::UntilOneFails && results.retests &&
        tree.one_tick_field(index).empty()) {
        check_repeats(tree, possible, index);
    }
    if (goes_in_order(results.children)) {
        check_list_end(tree, possible, index);
    } else if (goes_by_weight(results.children)) {
        check_weights(tree, possible, index);
    } else if (results.children == ChildPolicy::None) {
        warn_of_no_tick(tree, index);
    }
}

}  // namespace

void check_flow(const LintedTree& tree, AllResults possible) {
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        const Node& node = tree.node(index);
        if (!node.children.empty()) {
            check_children(tree, possible, index);
        } else if (node.type->kind == NodeKind::Composite && !node.is_state()) {
            check_empty(tree, index);
        }
        if (!tree.one_tick_field(index).empty()) {
            check_one_tick(tree, possible[index], index);
        }
    }
}

}  // namespace graft::detail
