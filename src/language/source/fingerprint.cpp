#include "language/source/fingerprint.hpp"

#include <bit>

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

}  // namespace

std::uint64_t Fingerprints::of(JsonRef value) {
    const std::uint64_t hash = hash_of(value);
    objects_.emplace(value.index(), hash);
    return hash;
}

std::uint64_t Fingerprints::hash_of(JsonRef value) const {
    if (value.is_array()) {
        const bool has_members = value.name() == "children" || value.name() == "services";
        std::uint64_t hash = ListSeed;
        for (const JsonRef item : value) {
            if (!has_members || !is_disabled(item)) {
                hash = combine(hash, hash_of(item));
            }
        }
        return hash;
    }
    if (!value.is_object()) {
        return of_scalar(value);
    }
    if (const auto known = objects_.find(value.index()); known != objects_.end()) {
        return known->second;
    }
    std::uint64_t sum = 0;
    for (const JsonRef field : value) {
        sum += combine(name_hash(field.name()), hash_of(field));
    }
    return combine(ObjectSeed, sum);
}

}  // namespace graft::detail
