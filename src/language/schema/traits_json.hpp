// A type's traits as graft.nodes.json and recordings hold them.
#pragma once

#include <graft/traits.hpp>

#include "language/validate/validator.hpp"

namespace graft::detail {

/// The schema's definition "traits", and those that it refers to.
[[nodiscard]] Json traits_definitions();
/// Leaves out those that have their defaults.
[[nodiscard]] Json write_traits(const NodeTraits& traits);
/// The validator's schema has traits_definitions().
[[nodiscard]] NodeTraits read_traits(JsonRef json, Validator& validator, Problems& problems);

}  // namespace graft::detail
