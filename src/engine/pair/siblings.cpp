#include "engine/pair/siblings.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace graft::detail {

namespace {

NodeList without_taken(const NodeList& list, const std::vector<bool>& taken) {
    NodeList left;
    for (std::size_t place = 0; place < list.size(); ++place) {
        if (!taken[place]) {
            left.push_back(list[place]);
        }
    }
    return left;
}

}  // namespace

NodeList Siblings::old_left() const {
    return without_taken(*old_list_, old_taken_);
}

NodeList Siblings::new_left() const {
    return without_taken(*new_list_, new_taken_);
}

bool Siblings::join(std::size_t old_place, std::size_t new_place) {
    const NodePair pair{(*old_list_)[old_place], (*new_list_)[new_place]};
    if (!are_free(old_place, new_place) || !trees_->can_pair(pair)) {
        return false;
    }
    set_aside(old_place, new_place);
    pairs_.push_back(pair);
    return true;
}

/// Each old one, in order, with the first new one that has the same key. A node may have no key.
template <class OldKey, class NewKey>
void Siblings::pair_by(const OldKey& old_key, const NewKey& new_key) {
    std::multimap<typename decltype(new_key(new_node(0)))::value_type, std::size_t> candidates;
    for (std::size_t place = 0; place < new_taken_.size(); ++place) {
        if (const auto key = new_taken_[place] ? std::nullopt : new_key(new_node(place))) {
            candidates.emplace(*key, place);
        }
    }
    for (std::size_t place = 0; place < old_taken_.size() && !candidates.empty(); ++place) {
        if (const auto key = old_taken_[place] ? std::nullopt : old_key(old_node(place))) {
            const auto first = candidates.lower_bound(*key);
            if (first != candidates.end() && first->first == *key && join(place, first->second)) {
                candidates.erase(first);
            }
        }
    }
}

void Siblings::pair_by_name() {
    const auto name = [](const Node& node) { return std::optional<std::string_view>{node.identity.label}; };
    pair_by(name, name);
}

void Siblings::pair_by_former_name() {
    std::map<std::string_view, std::size_t> old_places;
    for (std::size_t place = 0; place < old_taken_.size(); ++place) {
        if (!old_taken_[place]) {
            old_places.emplace(old_node(place).identity.label, place);
        }
    }
    for (std::size_t place = 0; place < new_taken_.size(); ++place) {
        for (const String& name : new_node(place).identity.former_names) {
            if (const auto found = old_places.find(name); found != old_places.end()) {
                join(found->second, place);
            }
        }
    }
}

void Siblings::pair_unmoved() {
    const auto place_and_value = [](const Node& node) {
        return std::optional{std::pair{std::string_view{node.identity.label}, node.identity.fingerprint}};
    };
    pair_by(place_and_value, place_and_value);
}

void Siblings::pair_by_id() {
    const auto id = [](const Node& node) {
        return node.identity.id.empty() ? std::nullopt : std::optional<std::string_view>{node.identity.id};
    };
    pair_by(id, id);
}

void Siblings::pair_equal_ends() {
    for (const bool from_the_back : {false, true}) {
        const auto place_of = [&](std::size_t step, std::size_t size) {
            return from_the_back ? size - 1 - step : step;
        };
        std::size_t old_step = 0;
        std::size_t new_step = 0;
        while (old_step < old_taken_.size() && new_step < new_taken_.size()) {
            const std::size_t old_place = place_of(old_step, old_taken_.size());
            const std::size_t new_place = place_of(new_step, new_taken_.size());
            if (old_taken_[old_place]) {
                ++old_step;
            } else if (new_taken_[new_place]) {
                ++new_step;
            } else if (!trees_->are_equal({(*old_list_)[old_place], (*new_list_)[new_place]}) ||
                       !join(old_place, new_place)) {
                break;
            }
        }
    }
}

void Siblings::pair_equals() {
    const auto value = [](const Node& node) { return std::optional{node.identity.fingerprint}; };
    pair_by(value, value);
}

void Siblings::pair_by_likeness(const std::vector<Resemblance>& ranked) {
    for (const Resemblance& match : ranked) {
        join(match.old_place, match.new_place);
    }
    pair_by_type();
}

/// By now, only one of a pair can have an id. Those that have one have less choice, and go first.
void Siblings::pair_by_type() {
    if (old_list_->empty() || new_list_->empty()) {
        return;
    }
    const auto type_if = [](bool is_candidate, const Node& node) {
        return is_candidate ? std::optional{std::pair{node.type, std::string_view{node.identity.subtree}}}
                            : std::nullopt;
    };
    const auto without_id = [&](const Node& node) { return type_if(node.identity.id.empty(), node); };
    const auto with_id_not_in = [&](const TreeVersion& other, NodeIndex place) {
        return [&type_if, &other, place](const Node& node) {
            return type_if(!node.identity.id.empty() && !has_namesake(node, other, place), node);
        };
    };
    pair_by(with_id_not_in(trees_->after, new_list_->front()), without_id);
    pair_by(without_id, with_id_not_in(trees_->before, old_list_->front()));
    pair_by(without_id, without_id);
}

}  // namespace graft::detail
