// Godot's types and values, as Graft's. The addon registers the types that Graft lacks.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "import/godot/value.hpp"

namespace graft::importer::godot {

struct VariantType {
    /// Its number in Godot's `Variant.Type`.
    long long id;
    std::string_view name;
    /// Empty if a key cannot hold it, or needs to be told more.
    std::string_view graft_name;
    /// What a new one is, as Godot writes it.
    std::string_view zero;
};

/// Null for one that this does not list.
[[nodiscard]] const VariantType* variant_type(long long id);
/// It also takes the name of one of LimboAI's parameter classes, such as "BBFloat".
[[nodiscard]] const VariantType* variant_type(std::string_view name);

/// Graft's name for a type as a script writes it, such as "Array[int]". Empty if there is none.
[[nodiscard]] std::string graft_type_for(std::string_view name);

/// The names of those that the addon registers.
[[nodiscard]] std::set<std::string> addon_value_types();

struct Literal {
    /// Empty for an array with no items, which suits every list.
    std::string type;
    std::string json;

    [[nodiscard]] bool fits(std::string_view key_type) const;
};

/// Empty for what no key can hold, such as a dictionary.
[[nodiscard]] std::optional<Literal> literal_of(Value value);

}  // namespace graft::importer::godot
