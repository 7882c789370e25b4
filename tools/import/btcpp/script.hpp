// BehaviorTree.CPP's scripting language, parsed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/report.hpp"

namespace graft::importer::btcpp {

struct Expression {
    enum class Kind : std::uint8_t { Literal, Name, Unary, Binary, Choice, Assignment };

    Kind kind;
    /// The literal without quotes, the name, or the operator.
    std::string text;
    /// A literal's.
    std::string type{};
    std::vector<Expression> operands{};
    /// How many expressions it is made of.
    std::size_t size = 1;
};

/// Throws Unconvertible if the result is too large.
[[nodiscard]] Expression combine(Expression::Kind kind, std::string_view mark,
                                 std::vector<Expression> operands);

/// A script cannot tell an entry from an enum that the program registers, but custom writes those in
/// capitals.
[[nodiscard]] bool looks_like_an_enum(const std::string& name);

/// Its statements. A chain such as `a < b < c` becomes `a < b && b < c`, and `a += b` becomes `a = a + b`.
[[nodiscard]] std::vector<Expression> parse_script(std::string_view code);

}  // namespace graft::importer::btcpp
