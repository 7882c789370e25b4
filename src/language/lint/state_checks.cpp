// States in which an agent has nothing to do, and states that are left before their child's first tick.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

/// Whether an expression names no key, and calls no function whose result varies.
bool is_constant_expression(std::string_view expression) {
    Lexer lexer{expression};
    for (Token token = lexer.next(); token.kind != TokenKind::End;) {
        const Token after = lexer.next();
        const bool varies =
            after.is("(") ? token.text == "now" || token.text == "random" : is_key_name(token.text);
        if (token.kind == TokenKind::Name && varies) {
            return false;
        }
        token = after;
    }
    return true;
}

/// Whether it can hold in the tick in which its state is entered, without an event.
bool can_hold_at_once(const TransitionRule& rule) {
    return !rule.event && !rule.on_success && !rule.on_failure && rule.after.value_or(Time{}) == Time{} &&
           rule.held_for.value_or(Time{}) == Time{};
}

bool names_finish(const TransitionRule& rule, Status finish) {
    return finish == Status::Success ? rule.on_success : rule.on_failure;
}

bool can_follow(const TransitionRule& rule, Status finish) {
    return rule.goal != Goal::None && (names_finish(rule, finish) || (!rule.on_success && !rule.on_failure));
}

class StateChecker {
public:
    StateChecker(const LintedTree& tree, AllResults possible, NodeIndex machine)
        : tree_(tree), possible_(possible), machine_(machine) {
        for (const NodeIndex child : tree.node(machine).children) {
            if (tree.node(child).is_state()) {
                states_.push_back(child);
            }
        }
    }

    void check_idling(AllResults declared) const {
        const Exits after_success = find_shared_exits(Status::Success);
        const Exits after_failure = find_shared_exits(Status::Failure);
        for (std::size_t state = 0; state < states_.size(); ++state) {
            if (const NodeIndex child = working_child(state); child != no_node) {
                warn_of_idling(state,
                               declared[child].succeeds && is_stuck(state, Status::Success, after_success),
                               declared[child].fails && is_stuck(state, Status::Failure, after_failure));
            }
        }
    }

    void check_skipping() const {
        const std::vector<bool> is_reentered = find_instant_targets();
        for (std::size_t state = 0; state < states_.size(); ++state) {
            const std::size_t rank = first_that_always_holds(states_[state]);
            if (working_child(state) != no_node && rank < rules(states_[state]).size()) {
                warn_of_skipping(states_[state], rank, state, is_reentered[state]);
            }
        }
        const std::size_t rank = first_that_always_holds(machine_);
        if (rank == rules(machine_).size()) {
            return;
        }
        // One of the machine's that leads to the current state keeps those after it from being tried.
        std::vector<bool> is_spared(states_.size());
        for (const Transition& rule : std::span{rules(machine_)}.first(rank + 1)) {
            if (!rule.event && rule.goal == Goal::State) {
                is_spared[rule.target] = true;
            }
        }
        for (std::size_t state = 0; state < states_.size(); ++state) {
            if (working_child(state) != no_node && !is_spared[state] &&
                !std::ranges::binary_search(rules(machine_)[rank].except, state)) {
                warn_of_skipping(machine_, rank, state, is_reentered[state]);
                return;
            }
        }
    }

private:
    /// For each state, these count the machine's own transitions that can leave it.
    struct Exits {
        std::vector<std::ptrdiff_t> all;
        std::vector<std::ptrdiff_t> without_event;
    };

    [[nodiscard]] const Vector<Transition>& rules(NodeIndex owner) const {
        return tree_.node(owner).rules->transitions;
    }

    /// Returns no_node for a state that has no child, is final, or is never entered.
    [[nodiscard]] NodeIndex working_child(std::size_t state) const {
        const NodeIndex node = states_[state];
        return tree_.source(node).is_final || possible_[node].is_unreached ? no_node
                                                                           : tree_.child_of_state(node);
    }

    [[nodiscard]] std::string state_name(std::size_t state) const {
        return "the state " + in_quotes(tree_.node(states_[state]).identity.label);
    }

    /// It counts all the transitions, less those that name a state, so that it takes linear time.
    [[nodiscard]] std::vector<std::ptrdiff_t> count_shared_exits(Status finish, bool counts_events) const {
        std::vector<std::ptrdiff_t> counts(states_.size());
        std::ptrdiff_t total = 0;
        for (const Transition& rule : rules(machine_)) {
            if (!can_follow(rule, finish) || (rule.event && !counts_events)) {
                continue;
            }
            ++total;
            for (std::size_t index = 0; index < rule.except.size(); ++index) {
                counts[rule.except[index]] -=
                    index == 0 || rule.except[index] != rule.except[index - 1] ? 1 : 0;
            }
            if (rule.goal == Goal::State && !std::ranges::binary_search(rule.except, rule.target)) {
                --counts[rule.target];
            }
        }
        for (std::ptrdiff_t& count : counts) {
            count += total;
        }
        return counts;
    }

    [[nodiscard]] Exits find_shared_exits(Status finish) const {
        return {count_shared_exits(finish, true), count_shared_exits(finish, false)};
    }

    [[nodiscard]] bool is_stuck(std::size_t state, Status finish, const Exits& shared) const {
        const Vector<Transition>& own = rules(states_[state]);
        if (std::ranges::any_of(own, [&](const Transition& rule) { return can_follow(rule, finish); })) {
            return false;
        }
        // Any that it has are for the other result. So it is meant to move on when its child finishes, and
        // not to wait for an event that interrupts every state.
        return (own.empty() ? shared.all : shared.without_event)[state] == 0;
    }

    void warn_of_idling(std::size_t state, bool on_success, bool on_failure) const {
        if (!on_success && !on_failure) {
            return;
        }
        const NodeIndex child = working_child(state);
        const bool has_none = rules(states_[state]).empty();
        std::string verb = on_success ? "succeeds" : "fails";
        std::string trigger = on_success ? "success" : "failure";
        if (on_success && on_failure) {
            verb = "finishes";
            trigger = "done";
        }
        tree_.warn(Warning::IdleState, states_[state],
                   "the agent idles in " + state_name(state) + " once " + tree_.name(child) + ' ' + verb +
                       R"(, because no transition follows that; add one with "on": )" + in_quotes(trigger) +
                       (has_none ? R"(, put a "Repeat" around the child, or make the state "final")" : ""),
                   {tree_.where_is(child)});
    }

    /// Returns the number of the owner's transitions if none does.
    [[nodiscard]] std::size_t first_that_always_holds(NodeIndex owner) const {
        std::size_t rank = 0;
        for (; rank < rules(owner).size(); ++rank) {
            const Transition& rule = rules(owner)[rank];
            Environment nothing;
            if (can_hold_at_once(rule) && !rule.when_child && rule.goal != Goal::Back &&
                (rule.when == nullptr ||
                 (is_constant_expression(tree_.source(owner).transitions[rank].when.text()) &&
                  rule.when->evaluate(nothing).flag))) {
                break;
            }
        }
        return rank;
    }

    /// Only these states can be on a loop of transitions within one tick, where the machine stops at one of
    /// them.
    [[nodiscard]] std::vector<bool> find_instant_targets() const {
        std::vector<bool> targets(states_.size());
        const auto add = [&](NodeIndex owner) {
            for (const Transition& rule : rules(owner)) {
                if (can_hold_at_once(rule) && rule.goal == Goal::State) {
                    targets[rule.target] = true;
                }
            }
        };
        add(machine_);
        std::ranges::for_each(states_, add);
        return targets;
    }

    void warn_of_skipping(NodeIndex owner, std::size_t rank, std::size_t state, bool may_be_on_loop) const {
        const NodeIndex child = working_child(state);
        tree_.warn(Warning::AlwaysTransition, tree_.source(owner).transitions[rank].json,
                   "this transition always holds, so " + state_name(state) + " is left at once, and its " +
                       tree_.name(child) + " never runs" +
                       (may_be_on_loop ? " while the machine can settle" : "") +
                       R"(; write "on": "done" to wait for the child, or move the child to "enter")",
                   {tree_.where_is(child)});
    }

    const LintedTree& tree_;
    AllResults possible_;
    NodeIndex machine_;
    std::vector<NodeIndex> states_;
};

}  // namespace

void check_states(const LintedTree& tree, AllResults possible) {
    std::vector<PossibleResults> declared;
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        if (tree.node(index).is_machine()) {
            if (declared.empty()) {
                declared = find_declared_results(tree, possible);
            }
            const StateChecker checker{tree, possible, index};
            checker.check_idling(declared);
            checker.check_skipping();
        }
    }
}

}  // namespace graft::detail
