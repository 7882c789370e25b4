#include "engine/pair/likeness.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include <graft/detail/name_hash.hpp>

#include "base/generator.hpp"

namespace graft::detail {

namespace {

/// How many new nodes an old one is compared with for each feature, and how many of them it keeps.
std::size_t breadth_for(std::size_t nodes) {
    return nodes <= 1024 ? 32 : 4;
}

/// Fills `features`, without repeats: a second copy of a feature is another feature.
void gather_features(TreeComparison& trees, const TreeVersion& tree, NodeIndex top,
                     std::vector<std::uint64_t>& features) {
    constexpr std::uint32_t most_nodes_in_haste = 4;
    const std::uint32_t count =
        trees.can_be_thorough() ? tree.size_of(top) : std::min(tree.size_of(top), most_nodes_in_haste);
    features.clear();
    // Only nodes of one type share features, and a node's own are apart from those below it.
    const std::uint64_t top_type = name_hash(tree[top].type->name);
    for (NodeIndex index = top; index < top + count; ++index) {
        const NodeIdentity& identity = tree[index].identity;
        const std::uint64_t type = combine(top_type, index == top ? 0 : name_hash(tree[index].type->name));
        features.push_back(type);
        if (!identity.id.empty()) {
            features.push_back(combine(type, name_hash(identity.id)));
        }
        if (identity.settings) {
            for (const std::uint32_t setting : *identity.settings) {
                features.push_back(combine(type, setting));
            }
        }
    }
    trees.spend(features.size());
    std::ranges::sort(features);
    for (std::size_t first = 0, index = 1; index < features.size(); ++index) {
        if (features[index] == features[first]) {
            features[index] = combine(features[first], index - first);
        } else {
            first = index;
        }
    }
}

/// Finds the new nodes that share features with one old node after another.
class FeatureIndex {
public:
    FeatureIndex(TreeComparison& trees, const NodeList& new_list, std::size_t breadth)
        : breadth_(breadth), shared_(new_list.size()) {
        std::vector<std::uint64_t> features;
        for (std::uint32_t place = 0; place < new_list.size(); ++place) {
            gather_features(trees, trees.after, new_list[place], features);
            feature_counts_.push_back(features.size());
            for (const std::uint64_t feature : features) {
                holders_.push_back({feature, place});
            }
        }
        std::ranges::sort(holders_, {},
                          [](const Holder& holder) { return std::pair{holder.feature, holder.place}; });
    }

    /// Calls `visit(new place, shared features)`.
    template <class Visit>
    void for_each_match(const std::vector<std::uint64_t>& features, const Visit& visit) {
        for (const std::uint64_t feature : features) {
            count_holders(feature);
        }
        for (const std::uint32_t place : touched_) {
            visit(place, std::exchange(shared_[place], 0));
        }
        touched_.clear();
    }

    [[nodiscard]] std::size_t feature_count(std::uint32_t place) const { return feature_counts_[place]; }

private:
    struct Holder {
        std::uint64_t feature;
        std::uint32_t place;
        /// In a feature's first holder: how many old nodes have had it so far.
        std::uint32_t times_asked = 0;
    };

    void count_holders(std::uint64_t feature) {
        const auto range = std::ranges::equal_range(holders_, feature, {}, &Holder::feature);
        const std::span<Holder> holders{range.begin(), range.end()};
        if (holders.empty()) {
            return;
        }
        const std::size_t middle = holders.front().times_asked++;
        const std::size_t width = std::min(breadth_, holders.size());
        const std::size_t first = std::min(middle - std::min(middle, width / 2), holders.size() - width);
        for (const Holder& holder : holders.subspan(first, width)) {
            if (shared_[holder.place]++ == 0) {
                touched_.push_back(holder.place);
            }
        }
    }

    std::size_t breadth_;
    std::vector<Holder> holders_;
    std::vector<std::size_t> feature_counts_;
    std::vector<std::uint32_t> shared_;
    std::vector<std::uint32_t> touched_;
};

}  // namespace

std::vector<Resemblance> find_resemblances(TreeComparison& trees, const NodeList& old_list,
                                           const NodeList& new_list) {
    std::vector<Resemblance> found;
    if (old_list.empty() || new_list.empty()) {
        return found;
    }
    const std::size_t breadth = breadth_for(old_list.size() + new_list.size());
    FeatureIndex index{trees, new_list, breadth};
    std::vector<std::uint64_t> features;
    std::vector<Resemblance> matches;
    for (std::uint32_t place = 0; place < old_list.size(); ++place) {
        gather_features(trees, trees.before, old_list[place], features);
        matches.clear();
        index.for_each_match(features, [&](std::uint32_t new_place, std::uint32_t shared) {
            if (trees.can_pair({old_list[place], new_list[new_place]})) {
                const std::uint64_t all = features.size() + index.feature_count(new_place);
                const std::uint64_t likeness = std::uint64_t{Resemblance::most_alike} * 2 * shared / all;
                matches.push_back({place, new_place, shared, static_cast<std::uint32_t>(likeness)});
            }
        });
        std::ranges::sort(matches, {}, [](const Resemblance& match) {
            return std::pair{Resemblance::most_alike - match.likeness, match.new_place};
        });
        matches.resize(std::min(matches.size(), breadth));
        found.insert(found.end(), matches.begin(), matches.end());
    }
    return found;
}

}  // namespace graft::detail
