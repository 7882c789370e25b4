// What a programmer can get wrong in a definition.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "types/catalog.hpp"

namespace graft::detail {

/// Each is a sentence.
[[nodiscard]] std::vector<std::string> mistakes_in(const NodeDefinition& type, const Catalog& catalog);

/// Whether an agent's block can hold such an object.
[[nodiscard]] bool is_storable(const ObjectType& type);
inline constexpr std::string_view storable_in_words =
    "a size from 1 byte to 1 GiB, an alignment of 1, 2, 4, 8 or 16, and a copy function if it has a destroy "
    "function";

}  // namespace graft::detail
