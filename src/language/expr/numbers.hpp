// The numbers that expressions spell. Each text is a Number token's, perhaps after a minus.
#pragma once

#include <cstdint>

#include "language/expr/expression_fault.hpp"

namespace graft::detail {

// These give the same in every locale. They note a fault at what is no number, or is out of range.
[[nodiscard]] std::int64_t parse_int(Symbol numeral, ExpressionFault& fault);
[[nodiscard]] double parse_float(Symbol numeral, ExpressionFault& fault);

}  // namespace graft::detail
