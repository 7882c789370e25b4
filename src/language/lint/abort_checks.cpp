#include <optional>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

/// Why an abort, or one half of "both", does nothing.
struct Futility {
    std::string why;
    /// It is empty if all there is to do is to remove the abort.
    std::string advice{};
    Warning kind = Warning::UselessAbort;
    /// The SubTree to warn at, if the cause is in the file that uses this one.
    NodeIndex subtree = no_node;
};

class AbortChecker {
public:
    AbortChecker(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths)
        : tree_(tree), possible_(possible), paths_(paths) {}

    /// An abort in a subtree is worth having if any one use of the subtree needs it.
    void run() const {
        std::vector<NodeIndex> best_uses;
        std::unordered_map<const SourceNode*, std::size_t> ranks;
        for (NodeIndex index = 0; index < tree_.size(); ++index) {
            const Node& node = tree_.node(index);
            if ((node.abort.self || node.abort.lower_priority) && !node.children.empty()) {
                const auto [rank, is_new] = ranks.try_emplace(&tree_.source(index), best_uses.size());
                NodeIndex& best = is_new ? best_uses.emplace_back(index) : best_uses[rank->second];
                best = promise_of(index) > promise_of(best) ? index : best;
            }
        }
        for (const NodeIndex index : best_uses) {
            check(index);
        }
    }

private:
    [[nodiscard]] int promise_of(NodeIndex index) const {
        return (paths_[index].is_watched ? 2 : 0) + (paths_[index].top == 0 ? 1 : 0);
    }

    void check(NodeIndex index) const {
        const Abort abort = tree_.node(index).abort;
        if (const std::string_view field = tree_.one_tick_field(index); !field.empty()) {
            warn(index, {in_quotes(field) + " gets only one tick"});
            return;
        }
        const std::optional<Futility> self = abort.self ? futility_of_self(index) : std::nullopt;
        std::optional<Futility> lower = abort.lower_priority ? futility_of_lower(index) : std::nullopt;
        if (self && lower) {
            lower->why += ", and " + self->why;
            warn(index, *lower);
        } else if (self && !abort.lower_priority) {
            warn(index, *self);
        } else if (lower && !abort.self) {
            warn(index, *lower);
        } else if (lower && paths_[index].is_watched) {
            // "both" is often written out of habit, but here it looks as if it would interrupt, and does not.
            tree_.warn(Warning::UselessAbort, index,
                       R"(this "abort" has no effect on other branches, because )" + lower->why + "; " +
                           first_condition_fix(index) + R"(, or write "self")",
                       {}, "abort");
        }
    }

    void warn(NodeIndex index, const Futility& futility) const {
        const std::string words = R"("abort" has no effect here, because )" + futility.why + "; " +
                                  (futility.advice.empty() ? "remove it" : futility.advice);
        if (futility.subtree == no_node) {
            tree_.warn(futility.kind, index, "this " + words, {}, "abort",
                       futility.advice.empty() ? remove_field(tree_.source(index).json, "abort") : Repair{});
        } else if (const JsonRef json = tree_.source(index).json; !silences(json, futility.kind)) {
            tree_.warn(futility.kind, futility.subtree, "this subtree's " + words,
                       {{R"(the "abort" is)", json.find("abort").name_location()}});
        }
    }

    /// For a node that tries only one child: the param that would make it go on to others. Otherwise empty.
    [[nodiscard]] std::string unset_fallback(NodeIndex index) const {
        if (tree_.policy(index) == ChildPolicy::OneAtRandom) {
            for (const ResultsCase& special : tree_.node(index).type->traits.results_if) {
                if (special.is == ParamIs::True && special.results.children == ChildPolicy::RandomOrder) {
                    return in_quotes(special.param);
                }
            }
        }
        return {};
    }

    [[nodiscard]] std::optional<Futility> futility_of_self(NodeIndex index) const {
        const Node& node = tree_.node(index);
        if (const Results& results = tree_.results(index); results.retests) {
            const ResultsCase* cause = tree_.results_case(index);
            return cause != nullptr && results.children >= ChildPolicy::AllMustSucceed
                       ? Futility{in_quotes(cause->param) + " ticks all its children again anyway"}
                       : Futility{tree_.name(index) + " tests its earlier children on every tick anyway"};
        }
        if (const std::string fallback = unset_fallback(index); !fallback.empty()) {
            return Futility{"without " + fallback + " it never passes over a child",
                            "set " + fallback + ", or remove it"};
        }
        bool has_predicate = false;
        for (const NodeIndex child : node.children) {
            if (tree_.node(child).is_predicate && possible_[child].precedes_runner) {
                return std::nullopt;
            }
            has_predicate = has_predicate || tree_.node(child).is_predicate;
        }
        if (has_predicate) {
            return Futility{"no child can run after its conditions",
                            "put them before the child that they should interrupt, or remove it"};
        }
        return Futility{"none of its own children is a plain condition for it to test again",
                        "move it to the composite that has the conditions, or remove it"};
    }

    [[nodiscard]] std::string first_condition_fix(NodeIndex index) const {
        return tree_.node(index).type->is_sequence() ? "put a plain condition first"
                                                     : R"(give its branches an "abort" too)";
    }

    [[nodiscard]] std::string explain_no_guard(NodeIndex index) const {
        if (!tree_.node(index).type->is_sequence()) {
            return "none of its children is a plain condition or has a guard to watch";
        }
        const NodeIndex first = tree_.node(index).children.front();
        const std::string start = "it has no guard: it starts with " + tree_.name(first);
        if (!tree_.node(first).services.empty()) {
            return start + ", which has services";
        }
        const Abort own = tree_.node(first).abort;
        return start + (own.self || own.lower_priority ? ", which has an abort of its own"
                                                       : ", which is not a plain condition");
    }

    [[nodiscard]] std::optional<Futility> futility_of_lower(NodeIndex index) const {
        if (!tree_.node(index).is_watchable) {
            return Futility{explain_no_guard(index), first_condition_fix(index) + ", or remove it"};
        }
        const WatchPath& path = paths_[index];
        if (path.is_watched) {
            return std::nullopt;
        }
        Futility futility =
            path.top != 0 ? futility_below(tree_.node(path.top).parent)
                          : Futility{"the root of a tree has no lower priorities to interrupt",
                                     R"(put it under a "MemSelector", before the branches to interrupt)",
                                     Warning::AbortAtRoot};
        futility.subtree = path.subtree;
        return futility;
    }

    /// `parent` does not watch the child in question.
    [[nodiscard]] Futility futility_below(NodeIndex parent) const {
        const Node& node = tree_.node(parent);
        if (node.type->is_selector() && !node.type->traits.watches_guards) {
            return {"the " + tree_.name(parent) + " above it watches no guards",
                    R"(make that a "MemSelector", or remove it)"};
        }
        if (const std::string fallback = unset_fallback(parent); !fallback.empty()) {
            return {"the " + tree_.name(parent) + " above it watches guards only with " + fallback,
                    "set that, or remove it"};
        }
        if (node.type->traits.watches_guards) {
            return {"no branch of lower priority can run in the " + tree_.name(parent) + " above it",
                    "put it before the branches to interrupt, or remove it"};
        }
        if (node.is_state()) {
            return {"a state watches no guards", R"(use a transition with "when", or remove it)"};
        }
        return {"the " + tree_.name(parent) + " above it watches no guards",
                R"(put it under a "MemSelector", before the branches to interrupt, or remove it)"};
    }

    const LintedTree& tree_;
    AllResults possible_;
    std::span<const WatchPath> paths_;
};

}  // namespace

void check_aborts(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths) {
    AbortChecker{tree, possible, paths}.run();
}

}  // namespace graft::detail
