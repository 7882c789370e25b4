#pragma once

#include <cstddef>
#include <vector>

#include "engine/pair/likeness.hpp"
#include "engine/pair/tree_version.hpp"

namespace graft::detail {

/// Two lists of siblings, while passes pair them off. Each pass works among those still unpaired.
class Siblings {
public:
    /// The lists must outlive it.
    Siblings(const TreeComparison& trees, const NodeList& old_list, const NodeList& new_list)
        : trees_(&trees),
          old_list_(&old_list),
          new_list_(&new_list),
          old_taken_(old_list.size()),
          new_taken_(new_list.size()) {}

    /// For states.
    void pair_by_name();
    void pair_by_former_name();
    /// For what a machine's transitions hold: equal nodes in the same transition.
    void pair_unmoved();

    void pair_by_id();
    void pair_equal_ends();
    void pair_equals();
    /// In the order of `ranked`, and then each old one with the first new one that it can pair with.
    void pair_by_likeness(const std::vector<Resemblance>& ranked);

    [[nodiscard]] bool are_free(std::size_t old_place, std::size_t new_place) const {
        return !old_taken_[old_place] && !new_taken_[new_place];
    }
    /// Keeps the two out of further passes.
    void set_aside(std::size_t old_place, std::size_t new_place) {
        old_taken_[old_place] = true;
        new_taken_[new_place] = true;
    }

    [[nodiscard]] const std::vector<NodePair>& pairs() const { return pairs_; }
    [[nodiscard]] NodeList old_left() const;
    [[nodiscard]] NodeList new_left() const;

private:
    [[nodiscard]] const Node& old_node(std::size_t place) const {
        return trees_->before[(*old_list_)[place]];
    }
    [[nodiscard]] const Node& new_node(std::size_t place) const { return trees_->after[(*new_list_)[place]]; }
    bool join(std::size_t old_place, std::size_t new_place);
    template <class OldKey, class NewKey>
    void pair_by(const OldKey& old_key, const NewKey& new_key);
    void pair_by_type();

    const TreeComparison* trees_;
    const NodeList* old_list_;
    const NodeList* new_list_;
    std::vector<bool> old_taken_;
    std::vector<bool> new_taken_;
    std::vector<NodePair> pairs_;
};

}  // namespace graft::detail
