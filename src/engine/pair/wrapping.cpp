#include "engine/pair/wrapping.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <utility>

#include "engine/pair/likeness.hpp"

namespace graft::detail {

namespace {

/// The nodes of one list, or those inside its wrappers, of which no two that are taken may hold each other.
class WrapCandidates {
public:
    /// A depth of 0 stands for the list itself.
    WrapCandidates(const TreeVersion& tree, const NodeList& list, std::uint32_t depth) : tree_(tree) {
        for (std::uint32_t place = 0; place < list.size(); ++place) {
            if (depth == 0) {
                add(list[place], place);
            } else {
                add_inside(list[place], place, depth);
            }
        }
    }

    [[nodiscard]] const NodeList& nodes() const { return nodes_; }
    [[nodiscard]] std::uint32_t place_in_list(std::size_t candidate) const { return places_[candidate]; }

    [[nodiscard]] bool is_free(NodeIndex node) const {
        const auto next = taken_.upper_bound(node);
        return next == taken_.end() || next->second >= tree_[node].end;
    }
    void take(NodeIndex node) { taken_.emplace(tree_[node].end, node); }

private:
    void add(NodeIndex node, std::uint32_t place) {
        nodes_.push_back(node);
        places_.push_back(place);
    }

    void add_inside(NodeIndex wrapper, std::uint32_t place, std::uint32_t depth) {
        if (depth > 0 && tree_.can_wrap(wrapper)) {
            for (const NodeIndex child : tree_[wrapper].children) {
                add(child, place);
                add_inside(child, place, depth - 1);
            }
        }
    }

    const TreeVersion& tree_;
    NodeList nodes_;
    std::vector<std::uint32_t> places_;
    /// Ranges of nodes: the first of each, by its end.
    std::map<NodeIndex, NodeIndex> taken_;
};

void add_wrappings(TreeComparison& trees, WrapCandidates old_side, WrapCandidates new_side, bool is_wrapped,
                   std::vector<std::vector<Wrapping>>& groups) {
    const auto wrapping_of = [&](const Resemblance& match) {
        return Wrapping{{old_side.nodes()[match.old_place], new_side.nodes()[match.new_place]},
                        old_side.place_in_list(match.old_place),
                        new_side.place_in_list(match.new_place),
                        is_wrapped};
    };
    std::vector<Resemblance> matches = find_resemblances(trees, old_side.nodes(), new_side.nodes());
    std::erase_if(matches, [&](const Resemblance& match) {
        const NodePair pair = wrapping_of(match).pair;
        return match.likeness <= Resemblance::most_alike / 2 && !trees.are_equal(pair) &&
               !trees.have_one_id(pair);
    });
    std::ranges::sort(matches, {}, [&](const Resemblance& match) {
        const Wrapping at = wrapping_of(match);
        return std::tuple{-std::int64_t{match.shared_features}, -std::int64_t{match.likeness},
                          std::max(at.old_place, at.new_place) - std::min(at.old_place, at.new_place),
                          match.old_place, match.new_place};
    });
    std::map<std::uint32_t, std::vector<Wrapping>> by_wrapper;
    for (const Resemblance& match : matches) {
        const Wrapping wrapping = wrapping_of(match);
        if (old_side.is_free(wrapping.pair.before) && new_side.is_free(wrapping.pair.after)) {
            old_side.take(wrapping.pair.before);
            new_side.take(wrapping.pair.after);
            by_wrapper[is_wrapped ? wrapping.new_place : wrapping.old_place].push_back(wrapping);
        }
    }
    for (auto& [place, group] : by_wrapper) {
        groups.push_back(std::move(group));
    }
}

}  // namespace

std::vector<std::vector<Wrapping>> find_wrappings(TreeComparison& trees, const NodeList& old_list,
                                                  const NodeList& new_list, WrappingDepths depths) {
    std::vector<std::vector<Wrapping>> groups;
    if (depths.after > 0) {
        add_wrappings(trees, {trees.before, old_list, 0}, {trees.after, new_list, depths.after}, true,
                      groups);
    }
    if (depths.before > 0) {
        add_wrappings(trees, {trees.before, old_list, depths.before}, {trees.after, new_list, 0}, false,
                      groups);
    }
    return groups;
}

}  // namespace graft::detail
