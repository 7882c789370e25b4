#include <algorithm>
#include <vector>

#include "language/lint/checks.hpp"

namespace graft::detail {
namespace {

/// `holder` is the machine or the state that lists them.
void check_forced_transitions(const LintedTree& tree, NodeIndex holder) {
    for (const SourceTransition& transition : tree.source(holder).transitions) {
        const bool has_target = transition.rule.goal != Goal::None;
        if (transition.rule.is_forced && (!has_target || !tree.may_commit(holder))) {
            const std::string reason = has_target ? R"(nothing that it could leave is "Uninterruptible")"
                                                  : "a transition without a target is never held off";
            tree.warn(Warning::UselessForce, transition.json,
                      R"(this "force" has no effect, because )" + reason + "; remove it", {}, "force",
                      remove_field(transition.json, "force"));
        }
    }
}

/// Whether the node could end a commitment below it.
bool can_break_in(const LintedTree& tree, NodeIndex index) {
    const Node& node = tree.node(index);
    const Results& results = tree.results(index);
    const auto is_forced = [](const SourceTransition& transition) { return transition.rule.is_forced; };
    const bool may_end_by_itself = results.children == ChildPolicy::Unknown
                                       ? !node.is_state() && !node.is_machine()
                                       : results.children >= ChildPolicy::AllMustSucceed ||
                                             results.after_running != Statuses{Status::Running};
    return may_end_by_itself || node.is_forced ||
           std::ranges::any_of(tree.source(index).transitions, is_forced) ||
           std::ranges::any_of(node.children,
                               [&](NodeIndex child) { return tree.node(child).leads_to_forced; });
}

}  // namespace

void check_commitments(const LintedTree& tree, AllResults possible) {
    std::vector<bool> can_be_broken(tree.size());
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        const Node& node = tree.node(index);
        check_forced_transitions(tree, index);
        const bool is_below_breaker = node.parent != no_node && can_be_broken[node.parent];
        can_be_broken[index] = is_below_breaker || (node.may_commit && can_break_in(tree, index));
        if (node.type->traits.commits && !is_below_breaker && !possible[node.children.front()].succeeds &&
            !possible[node.children.front()].fails) {
            tree.warn(
                Warning::EndlessCommitment, index,
                "the agent can never leave this " + tree.name(index) + ", because its " +
                    tree.name(node.children.front()) +
                    R"( never finishes; move it inside any loop, or give a transition or a guard "force")");
        }
    }
}

}  // namespace graft::detail
