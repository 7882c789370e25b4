#include "language/source/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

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
            return combine(WholeSeed, value.whole_bits());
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

Fingerprints::Names Fingerprints::names_in(JsonRef member, Names of_parent) {
    if (of_parent != Names::Fields) {
        return of_parent == Names::Keys ? Names::Fields : Names::Data;
    }
    if (member.name() == "blackboard") {
        return Names::Keys;
    }
    return member.name() == "params" || member.name() == "default" ? Names::Data : Names::Fields;
}

template <class HashMember>
Fingerprint Fingerprints::hash_with(JsonRef value, Names names, const HashMember& of_member) {
    if (value.is_object()) {
        Fingerprint sums;
        for (const JsonRef field : value) {
            const std::uint64_t name = name_hash(field.name());
            const Fingerprint hashes = of_member(field, names_in(field, names));
            sums.plain += names == Names::Fields && is_note(field.name()) ? 0 : combine(name, hashes.plain);
            sums.with_notes += combine(name, hashes.with_notes);
        }
        return {combine(ObjectSeed, sums.plain), combine(ObjectSeed, sums.with_notes)};
    }
    if (!value.is_array()) {
        const std::uint64_t hash = of_scalar(value);
        return {hash, hash};
    }
    const bool has_members = value.name() == "children" || value.name() == "services";
    Fingerprint hashes{ListSeed, ListSeed};
    for (const JsonRef item : value) {
        const bool looks_absent = has_members && is_disabled(item);
        if (looks_absent && names == Names::Fields) {
            continue;
        }
        const Fingerprint of_item = of_member(item, names);
        hashes.plain = combine(hashes.plain, of_item.plain);
        hashes.with_notes = looks_absent ? hashes.with_notes : combine(hashes.with_notes, of_item.with_notes);
    }
    return hashes;
}

Fingerprint Fingerprints::hash_of(JsonRef value, Names names) const {
    if (names == Names::Fields && value.is_object()) {
        if (const auto known = nodes_.find(value.index()); known != nodes_.end()) {
            return known->second;
        }
    }
    return hash_with(value, names, [this](JsonRef member, Names inner) { return hash_of(member, inner); });
}

NodeHashes Fingerprints::of(JsonRef node) {
    NodeHashes result;
    const auto of_setting = [&](JsonRef setting, Names names) {
        const Fingerprint hashes = hash_of(setting, names);
        result.settings.push_back(
            static_cast<std::uint32_t>(combine(name_hash(setting.name()), hashes.plain)));
        return hashes;
    };
    result.fingerprint = hash_with(node, Names::Fields, [&](JsonRef field, Names names) {
        if (!node.is_object() || !is_setting(field.name())) {
            return hash_of(field, names);
        }
        return field.is_object() || field.is_array() ? hash_with(field, names, of_setting)
                                                     : of_setting(field, names);
    });
    std::ranges::sort(result.settings);
    nodes_.emplace(node.index(), result.fingerprint);
    return result;
}

}  // namespace graft::detail
