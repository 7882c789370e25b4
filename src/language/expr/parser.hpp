#pragma once

#include <functional>
#include <string_view>

#include "language/expr/type_checker.hpp"

namespace graft::detail {

/// What the names in an expression stand for. A function that returns null has reported why.
struct NameResolver {
    std::function<const KeyRef*(Symbol name)> key;
    /// Whether the name is an event's, and no key's.
    std::function<bool(Symbol name)> is_event = [](Symbol /*name*/) { return false; };
    std::function<const ValueType*(Symbol event, Symbol field)> type_of_field{};
};

/// Parses and type-checks in one pass. Returns null if it notes a fault.
[[nodiscard]] const Term* compile_expression(std::string_view text, const NameResolver& resolve,
                                             TermPool& pool, ExpressionFault& fault);

}  // namespace graft::detail
