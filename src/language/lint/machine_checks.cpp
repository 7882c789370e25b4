#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

/// Some of the ways that a state's child can stand: unfinished, succeeded and failed.
using Standings = std::bitset<3>;

Standings standings_of(bool unfinished, bool succeeded, bool failed) {
    return Standings{}.set(0, unfinished).set(1, succeeded).set(2, failed);
}

/// Those in which its `on` holds.
Standings standings_for(const TransitionRule& rule) {
    const bool any = !rule.on_success && !rule.on_failure;
    return standings_of(any, any || rule.on_success, any || rule.on_failure);
}

/// The transitions that are tried before some other, by when they are sure to hold.
class EarlierTransitions {
public:
    explicit EarlierTransitions(bool has_commitments) : has_commitments_(has_commitments) {}

    void add(const SourceTransition& transition) {
        const TransitionRule& rule = transition.rule;
        const std::string_view when = when_of(transition);
        // One without a target lets the others have their turn, and one that goes back may have nowhere to
        // go.
        if (rule.when_child || rule.held_for || rule.goal == Goal::None || rule.goal == Goal::Back ||
            !rule.except.empty() || when.find("random") != std::string_view::npos) {
            return;
        }
        auto& soonest = soonest_[{event_of(transition), when}];
        for (std::size_t standing = 0; standing < soonest.size(); ++standing) {
            const SourceTransition*& known = soonest.at(standing);
            if (standings_for(rule)[standing] &&
                (known == nullptr || delay_of(transition) < delay_of(*known))) {
                known = &transition;
            }
        }
    }

    /// One of those that between them hold whenever `later` does, in these standings; null if they do not.
    [[nodiscard]] const SourceTransition* find_cover(const SourceTransition& later,
                                                     Standings standings) const {
        const SourceTransition* cover = nullptr;
        for (std::size_t standing = 0; standing < standings.size(); ++standing) {
            if (standings[standing]) {
                cover = cover_in(standing, later, {});
                cover = cover != nullptr ? cover : cover_in(standing, later, when_of(later));
                if (cover == nullptr) {
                    return nullptr;
                }
            }
        }
        return cover;
    }

private:
    static std::string_view when_of(const SourceTransition& transition) { return transition.when.text(); }
    static std::string_view event_of(const SourceTransition& transition) {
        return transition.json.find("event").text();
    }
    static Time delay_of(const SourceTransition& transition) {
        return transition.rule.after.value_or(Time{});
    }

    [[nodiscard]] const SourceTransition* cover_in(std::size_t standing, const SourceTransition& later,
                                                   std::string_view when) const {
        const auto found = soonest_.find({event_of(later), when});
        const SourceTransition* soonest = found != soonest_.end() ? found->second.at(standing) : nullptr;
        // During a commitment, the later one may be tested when the earlier one is not.
        const bool outlasts = soonest != nullptr && !soonest->rule.is_forced &&
                              (later.rule.is_forced || later.rule.goal == Goal::None) && has_commitments_;
        return soonest != nullptr && !outlasts && delay_of(*soonest) <= delay_of(later) ? soonest : nullptr;
    }

    bool has_commitments_;
    /// By event and `when`, then by standing.
    std::map<std::pair<std::string_view, std::string_view>, std::array<const SourceTransition*, 3>> soonest_;
};

/// Follows the transitions that can be taken, from the initial state.
class MachineSearch {
public:
    MachineSearch(const LintedTree& tree, AllResults possible, NodeIndex machine)
        : tree_(tree), possible_(possible), machine_(machine) {
        for (const NodeIndex child : tree.node(machine).children) {
            if (tree.node(child).is_state()) {
                states_.push_back({child});
            }
        }
    }

    MachineReach run() {
        sort_shared_transitions();
        reach(0);
        while (!unexplored_.empty()) {
            const std::size_t state = unexplored_.back();
            unexplored_.pop_back();
            explore(state);
        }
        for (const auto& [standings, transitions] : untaken_) {
            for (const SourceTransition* transition : transitions) {
                warn(*transition,
                     "it holds in no state that it could leave; check its \"to\", \"on\" and \"except\", or "
                     "remove it");
            }
        }
        warn_of_states();
        return reach_;
    }

private:
    struct State {
        NodeIndex node;
        bool is_reached = false;
        /// A transition of the machine's that holds and leads here lets the state's own have their turn.
        bool is_shared_target = false;
    };

    void sort_shared_transitions() {
        for (const SourceTransition& transition : tree_.source(machine_).transitions) {
            const Standings standings = standings_for(transition.rule);
            if (const SourceTransition* cover = shared_.find_cover(transition, standings)) {
                warn_of_cover(transition, *cover);
                continue;
            }
            shared_.add(transition);
            untaken_[standings.to_ulong()].push_back(&transition);
            if (transition.rule.goal == Goal::State) {
                states_[transition.rule.target].is_shared_target = true;
            }
        }
    }

    void reach(std::size_t state) {
        if (!std::exchange(states_[state].is_reached, true)) {
            unexplored_.push_back(state);
        }
    }

    void take(const TransitionRule& rule) {
        if (rule.goal == Goal::State) {
            reach(rule.target);
        } else if (rule.finishes()) {
            (rule.goal == Goal::Success ? reach_.succeeds : reach_.fails) = true;
        }
    }

    void explore(std::size_t state) {
        const SourceNode& source = tree_.source(states_[state].node);
        if (source.is_final) {
            for (const SourceTransition& transition : source.transitions) {
                warn(transition, R"(its state is final; remove it, or "final")");
            }
            return;
        }
        const NodeIndex child = tree_.child_of_state(states_[state].node);
        const Standings reachable = standings_of(true, child != no_node && possible_[child].succeeds,
                                                 child != no_node && possible_[child].fails);
        take_shared(state, reachable);
        EarlierTransitions own{tree_.may_commit(machine_)};
        for (const SourceTransition& transition : source.transitions) {
            const Standings standings = standings_for(transition.rule) & reachable;
            const SourceTransition* cover = own.find_cover(transition, standings);
            if (cover == nullptr && !states_[state].is_shared_target) {
                cover = shared_.find_cover(transition, standings);
            }
            if (standings.none()) {
                warn_of_ending(transition, child);
            } else if (cover != nullptr) {
                warn_of_cover(transition, *cover);
            } else {
                own.add(transition);
                take(transition.rule);
            }
        }
    }

    /// A transition is looked at again only for a state that it names, so all states together take linear
    /// time.
    void take_shared(std::size_t state, Standings reachable) {
        for (auto& [standings, transitions] : untaken_) {
            if ((Standings{standings} & reachable).none()) {
                continue;
            }
            std::erase_if(transitions, [&](const SourceTransition* transition) {
                const TransitionRule& rule = transition->rule;
                const bool applies = !rule.leads_to(state) && !std::ranges::binary_search(rule.except, state);
                if (applies) {
                    take(rule);
                }
                return applies;
            });
        }
    }

    void warn(const SourceTransition& transition, const std::string& why,
              std::vector<Note> notes = {}) const {
        tree_.warn(Warning::UnreachableTransition, transition.json,
                   "this transition can never be taken, because " + why, std::move(notes));
    }

    void warn_of_cover(const SourceTransition& transition, const SourceTransition& cover) const {
        warn(transition, "one that is tried earlier holds whenever it does; reorder the two, or remove one",
             {{"the earlier one is", cover.json.location()}});
    }

    void warn_of_ending(const SourceTransition& transition, NodeIndex child) const {
        if (child == no_node) {
            warn(transition,
                 R"(its state has no "child" to finish; add one, or use "after" in place of "on")");
            return;
        }
        const TransitionRule& rule = transition.rule;
        const std::string ending = rule.on_success ? " never succeeds" : " never fails";
        const bool finishes = possible_[child].succeeds || possible_[child].fails;
        warn(transition,
             "its state's " + tree_.name(child) + (finishes ? ending : " never finishes") +
                 R"(; change its "on", or remove it)",
             {tree_.where_is(child)});
    }

    void warn_of_states() {
        for (const State& state : states_) {
            if (!state.is_reached) {
                reach_.unreached_states.push_back(state.node);
                tree_.warn(
                    Warning::UnreachableState, state.node,
                    "the state " + in_quotes(tree_.node(state.node).identity.label) +
                        " can never be reached from the first state; add a transition to it, or remove it");
            }
        }
    }

    const LintedTree& tree_;
    AllResults possible_;
    NodeIndex machine_;
    std::vector<State> states_;
    std::vector<std::size_t> unexplored_;
    EarlierTransitions shared_{tree_.may_commit(machine_)};
    /// The machine's own transitions that no state so far can take, by their standings.
    std::map<std::uint64_t, std::vector<const SourceTransition*>> untaken_;
    MachineReach reach_;
};

}  // namespace

MachineReach check_machine(const LintedTree& tree, AllResults possible, NodeIndex machine) {
    return MachineSearch{tree, possible, machine}.run();
}

}  // namespace graft::detail
