#include "source/fingerprint.hpp"

#include <bit>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/generator.hpp"

namespace graft::detail {

namespace {

enum Seed : std::uint8_t { Null = 1, Flag, Whole, Real, Text, List, Object };

std::uint64_t of_scalar(const Json& value) {
    if (value.is_string()) {
        return combine(Text, name_hash(value.get_ref<const std::string&>()));
    }
    if (value.is_number_integer()) {
        return combine(Whole, value.get<std::uint64_t>());
    }
    if (value.is_number()) {
        return combine(Real, std::bit_cast<std::uint64_t>(value.get<double>()));
    }
    return value.is_boolean() ? combine(Flag, value.get<bool>() ? 1 : 0) : combine(Null, 0);
}

}  // namespace

std::uint64_t Fingerprints::of(JsonRef value) {
    if (value.is_array()) {
        const bool has_members = value.name() == "children" || value.name() == "services";
        std::uint64_t hash = List;
        for (const JsonRef item : value) {
            if (!has_members || !is_disabled(item)) {
                hash = combine(hash, of(item));
            }
        }
        return hash;
    }
    if (!value.is_object()) {
        return of_scalar(value.json());
    }
    if (const auto known = objects_.find(value.index()); known != objects_.end()) {
        return known->second;
    }
    std::uint64_t sum = 0;
    for (const JsonRef field : value) {
        sum += combine(name_hash(field.name()), of(field));
    }
    const std::uint64_t hash = combine(Object, sum);
    if (value.find("type")) {
        objects_.emplace(value.index(), hash);
    }
    return hash;
}

}  // namespace graft::detail
