#pragma once

#include "language/source/document.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// The literals of a value type. A game's type takes any JSON here: its `serialize` is the judge.
[[nodiscard]] Json literal_schema(const ValueType& type);

/// A binding, or else a literal, whose schema stands under "else".
[[nodiscard]] Json bindable_schema(Json literal);

/// The `params` object of a node type.
[[nodiscard]] Json params_schema(const NodeType& type, const Catalog& catalog);

/// A range's end, as an integer where it is one.
[[nodiscard]] Json tidy_number(double number);

}  // namespace graft::detail
