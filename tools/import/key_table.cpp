#include "import/key_table.hpp"

#include <algorithm>
#include <utility>

#include "import/literals.hpp"

namespace graft::importer {

namespace {

/// A type travels one assignment a round at worst. What is still unknown after these is text.
constexpr std::size_t most_rounds = 6;

/// Their scripts mix scalars freely. A float can hold an int, and an int a bool.
std::string_view wider_scalar(std::string_view first, std::string_view second) {
    return first == "float" || second == "bool" ? first : second;
}

}  // namespace

KeyTable::KeyTable(std::vector<bool> called) : called_(std::move(called)), scopes_(called_.size()) {}

KeyTable::Id KeyTable::entry(std::size_t tree, std::string_view name) {
    name.remove_prefix(name.starts_with('@') && !called_[tree] ? 1 : 0);
    return find_or_add(scopes_[tree], name);
}

KeyTable::Id KeyTable::port(const std::string& node_type, const std::string& name) {
    return find_or_add(ports_, node_type + '\n' + name);
}

KeyTable::Id KeyTable::find_or_add(Scope& scope, std::string_view name) {
    const auto [place, is_new] = scope.by_name.try_emplace(std::string{name}, entries_.size());
    if (is_new) {
        entries_.push_back({place->first, place->first, place->second});
        scope.in_order.push_back(place->second);
        has_learnt_ = true;
    }
    return place->second;
}

KeyTable::Entry& KeyTable::shared(Id id) {
    while (entries_[id].leader != id) {
        entries_[id].leader = entries_[entries_[id].leader].leader;
        id = entries_[id].leader;
    }
    return entries_[id];
}

void KeyTable::offer(Id id, std::string_view type, Evidence evidence) {
    Entry& entry = shared(id);
    if (is_final_ || type.empty() || entry.evidence == Evidence::Declared) {
        return;
    }
    const bool are_scalars = is_scalar_type(entry.type) && is_scalar_type(type);
    const bool weigh_alike =
        (evidence == Evidence::Hint) == (entry.evidence == Evidence::Hint) && evidence != Evidence::Declared;
    std::string settled = entry.type;
    if (are_scalars && weigh_alike) {
        settled = wider_scalar(entry.type, type);
    } else if (evidence > entry.evidence) {
        settled = type;
    } else if (evidence == entry.evidence && evidence != Evidence::Value) {
        settled = common_type(entry.type, type);
    }
    has_learnt_ = has_learnt_ || settled != entry.type;
    entry.type = settled;
    entry.evidence = std::max(entry.evidence, evidence);
}

void KeyTable::join(Id first, Id second) {
    Entry& leader = shared(first);
    Entry& other = shared(second);
    if (&leader != &other) {
        offer(first, other.type, other.evidence);
        leader.is_written = leader.is_written || other.is_written;
        other.leader = leader.leader;
        has_learnt_ = true;
    }
}

std::string KeyTable::known_type(Id id) {
    const Entry& entry = shared(id);
    return round_ == 0 && entry.evidence == Evidence::Hint ? "" : entry.type;
}

std::string KeyTable::type(Id id) {
    const Entry& entry = shared(id);
    return entry.type.empty() ? "string" : entry.type;
}

bool KeyTable::end_round() {
    for (const Scope& scope : scopes_) {
        name_keys(scope);
    }
    is_final_ = !std::exchange(has_learnt_, false) || ++round_ == most_rounds;
    return !is_final_;
}

void KeyTable::name_keys(const Scope& scope) {
    UniqueNames names;
    // Those whose names are fit already choose first.
    for (const bool is_fit : {true, false}) {
        for (const Id id : scope.in_order) {
            Entry& entry = entries_[id];
            const std::string name = key_name_for(entry.source_name);
            if ((name == entry.source_name) == is_fit) {
                entry.name = names.take(
                    entry.source_name.starts_with('@') && names.is_taken(name) ? "root_" + name : name);
            }
        }
    }
}

std::vector<Key> KeyTable::declarations(std::size_t tree) {
    std::vector<Key> keys;
    for (const Id id : scopes_[tree].in_order) {
        keys.push_back({.name = name(id),
                        .type = type(id),
                        .source_name = source_name(id),
                        .comment = shared(id).type.empty() ? "The source gives no type" : ""});
    }
    return keys;
}

}  // namespace graft::importer
