#include "language/source/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/generator.hpp"

namespace graft::detail {

namespace {

enum Seed : std::uint8_t { NullSeed = 1, FlagSeed, WholeSeed, RealSeed, TextSeed, ListSeed, ObjectSeed };

std::uint64_t of_scalar(JsonRef value) {
    switch (value.kind()) {
        case JsonKind::Text:
            return combine(TextSeed, name_hash(value.text()));
        case JsonKind::Whole:
        case JsonKind::Natural:
            return combine(WholeSeed, value.json().get<std::uint64_t>());
        case JsonKind::Real:
            return combine(RealSeed, std::bit_cast<std::uint64_t>(value.number()));
        case JsonKind::Flag:
            return combine(FlagSeed, value.is_true() ? 1 : 0);
        default:
            return combine(NullSeed, 0);
    }
}

bool is_note(std::string_view field) {
    return field == "comment" || field == "editor" || field == "silence";
}

bool is_setting(std::string_view field) {
    // A weight is the parent's concern: it moves to a node's new wrapper.
    static constexpr std::array<std::string_view, 10> others{
        "type", "id", "weight", "disabled", "children", "services", "child", "enter", "exit", "states"};
    return !is_note(field) && std::ranges::find(others, field) == others.end();
}

}  // namespace

Fingerprint Fingerprints::of(JsonRef node) {
    const Fingerprint hashes = hash_of(node, Names::Fields);
    nodes_.emplace(node.index(), hashes);
    return hashes;
}

Vector<std::uint32_t> Fingerprints::settings_of(JsonRef node) const {
    Vector<std::uint32_t> settings;
    const auto add = [&](JsonRef value, Names of_parent) {
        const std::uint64_t hash = hash_of(value, names_in(value, of_parent)).plain;
        settings.push_back(static_cast<std::uint32_t>(combine(name_hash(value.name()), hash)));
    };
    for (const JsonRef field : node.is_object() ? node : JsonRef{}) {
        if (!is_setting(field.name())) {
            continue;
        }
        for (const JsonRef member : field) {
            add(member, names_in(field, Names::Fields));
        }
        if (!field.is_object() && !field.is_array()) {
            add(field, Names::Fields);
        }
    }
    std::ranges::sort(settings);
    return settings;
}

Fingerprints::Names Fingerprints::names_in(JsonRef member, Names of_parent) {
    if (of_parent != Names::Fields) {
        return of_parent == Names::Keys ? Names::Fields : Names::Data;
    }
    if (member.name() == "blackboard") {
        return Names::Keys;
    }
    return member.name() == "params" || member.name() == "default" ? Names::Data : Names::Fields;
}

Fingerprint Fingerprints::hash_of(JsonRef value, Names names) const {
    if (value.is_array()) {
        return hash_of_list(value, names);
    }
    if (!value.is_object()) {
        const std::uint64_t hash = of_scalar(value);
        return {hash, hash};
    }
    if (const auto known = nodes_.find(value.index()); known != nodes_.end()) {
        return known->second;
    }
    Fingerprint sums;
    for (const JsonRef field : value) {
        const std::uint64_t name = name_hash(field.name());
        const Fingerprint hashes = hash_of(field, names_in(field, names));
        sums.plain += names == Names::Fields && is_note(field.name()) ? 0 : combine(name, hashes.plain);
        sums.with_notes += combine(name, hashes.with_notes);
    }
    return {combine(ObjectSeed, sums.plain), combine(ObjectSeed, sums.with_notes)};
}

Fingerprint Fingerprints::hash_of_list(JsonRef list, Names names) const {
    const bool has_members = list.name() == "children" || list.name() == "services";
    Fingerprint hashes{ListSeed, ListSeed};
    for (const JsonRef item : list) {
        const bool looks_absent = has_members && is_disabled(item);
        if (looks_absent && names == Names::Fields) {
            continue;
        }
        const Fingerprint of_item = hash_of(item, names);
        hashes.plain = combine(hashes.plain, of_item.plain);
        hashes.with_notes = looks_absent ? hashes.with_notes : combine(hashes.with_notes, of_item.with_notes);
    }
    return hashes;
}

}  // namespace graft::detail
