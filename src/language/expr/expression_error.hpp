#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace graft::detail {

/// A fault at a byte of an expression's text. It never leaves the compiler.
class ExpressionError : public std::runtime_error {
public:
    ExpressionError(std::size_t offset, const std::string& message)
        : std::runtime_error(message), offset_(offset) {}
    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

/// An operator, a name or a number, and where the text has it.
struct Symbol {
    std::string_view text;
    std::size_t offset = 0;
};

}  // namespace graft::detail
