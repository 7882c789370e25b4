#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "language/source/problems.hpp"
#include "language/source/source_text.hpp"

namespace graft::detail {

/// What is known when the JSON parser gives up. All are byte offsets.
struct SyntaxFault {
    /// The end of the last name, value or bracket that was fine.
    std::size_t after = 0;
    /// How far the lexer had read.
    std::size_t stopped_at = 0;
    /// The innermost bracket that is still open.
    std::optional<std::size_t> opened_at{};
    std::string_view library_message;
};

/// Names the cause in a designer's words, at the place to fix.
void report_syntax_error(const SourceText& source, const SyntaxFault& fault, Problems& problems);

}  // namespace graft::detail
