#include "engine/pair/reading.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <utility>

namespace graft::detail {

namespace {

/// Wrappers are tried one at a time, or in this many batches if a list has more.
constexpr std::size_t most_trials = 16;

template <class Test>
NodeList children_where(const TreeVersion& tree, const Node& parent, const Test& test) {
    NodeList chosen;
    std::ranges::copy_if(parent.children, std::back_inserter(chosen),
                         [&](NodeIndex child) { return test(tree[child]); });
    return chosen;
}

std::uint32_t total_size(const TreeVersion& tree, const NodeList& list) {
    std::uint32_t total = 0;
    for (const NodeIndex node : list) {
        total += tree.size_of(node);
    }
    return total;
}

/// Sets aside what one group of wrappings needs, and adds those that are still possible to `pairs`.
void assume_wrappings(const std::vector<Wrapping>& group, Siblings& siblings, std::vector<NodePair>& pairs) {
    std::vector<Wrapping> possible;
    std::ranges::copy_if(group, std::back_inserter(possible), [&](const Wrapping& wrapping) {
        return siblings.are_free(wrapping.old_place, wrapping.new_place);
    });
    for (const Wrapping& wrapping : possible) {
        siblings.set_aside(wrapping.old_place, wrapping.new_place);
        pairs.push_back(wrapping.pair);
    }
}

}  // namespace

const Reading& EditReader::read_below(NodePair pair) {
    const std::uint64_t key = (std::uint64_t{pair.before} << 32U) | pair.after;
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second;
    }
    const Node& old_node = trees_.before[pair.before];
    const Node& new_node = trees_.after[pair.after];
    Reading reading = read_lists(old_node.services, new_node.services);
    if (old_node.is_machine()) {
        reading += read_machine(old_node, new_node);
    } else if (old_node.is_state()) {
        reading += read_state(old_node, new_node);
    } else if (old_node.mounted == new_node.mounted) {
        reading += read_lists(old_node.children, new_node.children);
    }
    return known_.emplace(key, std::move(reading)).first->second;
}

Reading EditReader::read_machine(const Node& old_machine, const Node& new_machine) {
    const auto is_state = [](const Node& node) { return node.is_state(); };
    const NodeList old_states = children_where(trees_.before, old_machine, is_state);
    const NodeList new_states = children_where(trees_.after, new_machine, is_state);
    Siblings states{trees_, old_states, new_states};
    states.pair_by_name();
    states.pair_by_former_name();
    Reading reading = reading_of(states.pairs());

    const auto is_other = [](const Node& node) { return !node.is_state(); };
    const NodeList old_others = children_where(trees_.before, old_machine, is_other);
    const NodeList new_others = children_where(trees_.after, new_machine, is_other);
    Siblings others{trees_, old_others, new_others};
    others.pair_unmoved();
    reading += reading_of(others.pairs());
    reading += read_lists(others.old_left(), others.new_left());
    return reading;
}

Reading EditReader::read_state(const Node& old_state, const Node& new_state) {
    Reading reading;
    for (const NodeIndex child : new_state.children) {
        const auto has_its_place = [&](const Node& node) {
            return node.identity.label == trees_.after[child].identity.label;
        };
        reading += read_lists(children_where(trees_.before, old_state, has_its_place), {child});
    }
    return reading;
}

Reading EditReader::read_lists(const NodeList& old_list, const NodeList& new_list) {
    if (old_list.empty() || new_list.empty()) {
        return {};
    }
    trees_.spend(old_list.size() + new_list.size());
    Siblings siblings{trees_, old_list, new_list};
    siblings.pair_by_id();
    siblings.pair_equal_ends();
    siblings.pair_equals();
    Reading reading = reading_of(siblings.pairs());
    reading += read_remainder({siblings.old_left(), siblings.new_left()});
    return reading;
}

Reading EditReader::read_remainder(Remainder left) {
    if (left.old_list.empty() || left.new_list.empty()) {
        return {};
    }
    if (left.old_list.size() > 1 || left.new_list.size() > 1) {
        left.ranked = find_resemblances(trees_, left.old_list, left.new_list);
        std::ranges::sort(left.ranked, {}, [&](const Resemblance& match) {
            // Where an old node's settings are unknown, a new one's must not count against it.
            const bool is_known = trees_.before[left.old_list[match.old_place]].identity.settings.has_value();
            return std::tuple{-std::int64_t{is_known ? match.likeness : match.shared_features},
                              match.old_place, match.new_place};
        });
    }
    Siblings siblings{trees_, left.old_list, left.new_list};
    siblings.pair_by_likeness(left.ranked);
    Reading plain = reading_of(siblings.pairs());
    if (trees_.can_be_thorough()) {
        const WrappingDepths depths = depths_worth_trying(left, plain.score);
        return read_with_wrappings(left, std::move(plain), depths);
    }
    // Among the unpaired alone, no node is read twice.
    plain += read_with_wrappings({siblings.old_left(), siblings.new_left()}, {},
                                 {deepest_wrapping, deepest_wrapping});
    return plain;
}

/// Each level of wrappers is a node that is not kept, which limits how many could pay.
WrappingDepths EditReader::depths_worth_trying(const Remainder& left, const ReadingScore& to_beat) const {
    const std::uint32_t needed = to_beat.kept + (to_beat.wrapped == 0 ? 1 : 0);
    const std::uint32_t old_size = total_size(trees_.before, left.old_list);
    const std::uint32_t new_size = total_size(trees_.after, left.new_list);
    if (std::min(old_size, new_size) < needed) {
        return {0, 0};
    }
    return {std::min(deepest_wrapping, old_size - needed), std::min(deepest_wrapping, new_size - needed)};
}

Reading EditReader::read_with_wrappings(const Remainder& left, Reading best, WrappingDepths depths) {
    const auto groups = find_wrappings(trees_, left.old_list, left.new_list, depths);
    const std::size_t batch = (groups.size() + most_trials - 1) / most_trials;
    Siblings settled{trees_, left.old_list, left.new_list};
    std::vector<NodePair> settled_pairs;
    for (std::size_t first = 0; first < groups.size(); first += batch) {
        Siblings assumed = settled;
        std::vector<NodePair> pairs = settled_pairs;
        for (const auto& group : std::span{groups}.subspan(first, std::min(batch, groups.size() - first))) {
            assume_wrappings(group, assumed, pairs);
        }
        Siblings rest = assumed;
        rest.pair_by_likeness(left.ranked);
        Reading trial = reading_of(pairs);
        trial.score.wrapped += static_cast<std::uint32_t>(pairs.size());
        trial += reading_of(rest.pairs());
        if (trial.score.beats(best.score)) {
            best = std::move(trial);
            settled = std::move(assumed);
            settled_pairs = std::move(pairs);
        }
    }
    return best;
}

Reading EditReader::reading_of(const std::vector<NodePair>& pairs) {
    Reading reading{pairs, {}};
    for (const NodePair pair : pairs) {
        reading.score += score_of(pair);
    }
    return reading;
}

ReadingScore EditReader::score_of(NodePair pair) {
    const std::uint32_t size = std::min(trees_.before.size_of(pair.before), trees_.after.size_of(pair.after));
    if (trees_.are_identical(pair)) {
        return {.kept = size, .untuned = size};
    }
    const bool is_untuned =
        trees_.before[pair.before].identity.settings == trees_.after[pair.after].identity.settings;
    ReadingScore score{.kept = 1, .untuned = is_untuned ? 1U : 0U};
    if (size > 1) {
        score += read_below(pair).score;
    }
    return score;
}

}  // namespace graft::detail
