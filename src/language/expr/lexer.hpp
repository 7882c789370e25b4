#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "language/expr/expression_fault.hpp"

namespace graft::detail {

enum class TokenKind : std::uint8_t { Number, Text, Name, Mark, Stray, End };

/// A Text token's `text` is what stands between its quotes. A Stray one has all the rest of the expression.
struct Token : Symbol {
    TokenKind kind = TokenKind::End;

    [[nodiscard]] bool is(std::string_view mark) const { return kind == TokenKind::Mark && text == mark; }
};

/// Cuts an expression into tokens.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}
    Token next();

private:
    [[nodiscard]] char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
    [[nodiscard]] std::size_t end_of_number() const;
    Token take(TokenKind kind, std::size_t end);
    Token take_text();
    Token take_mark();

    std::string_view text_;
    std::size_t offset_ = 0;
};

/// Says why no token begins there.
[[nodiscard]] std::string explain_stray(std::string_view rest);

/// Whether a key may have this name.
[[nodiscard]] bool is_key_name(std::string_view name);

/// Any non-ASCII character is part of a name, so a pasted curly quote or odd space gives a name that nobody
/// meant. This is `; WHAT TO WRITE INSTEAD` for such a name, and nothing for any other.
[[nodiscard]] std::string advice_for_lookalike(std::string_view name);

}  // namespace graft::detail
