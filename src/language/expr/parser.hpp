#pragma once

#include <functional>
#include <string_view>

#include "language/expr/type_checker.hpp"

namespace graft::detail {

/// Gives the key of that name, or throws ExpressionError.
using KeyResolver = std::function<const KeyRef&(Symbol name)>;

/// Parses and type-checks in one pass. Throws ExpressionError at the first fault.
[[nodiscard]] const Term& compile_expression(std::string_view text, const KeyResolver& resolve,
                                             TermPool& pool);

}  // namespace graft::detail
