#include "language/expr/lexer.hpp"

#include <algorithm>
#include <string>

#include "base/characters.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

std::string_view advice_for(Lookalike lookalike) {
    switch (lookalike) {
        case Lookalike::Space:
            return "it holds a space that is not a plain one; retype it";
        case Lookalike::Quote:
            return "text takes straight single quotes, like 'idle'";
        case Lookalike::Minus:
            return "write a plain - for minus";
        case Lookalike::WideMark:
            return "it holds a full-width character; retype it in plain ASCII";
        case Lookalike::NotEqual:
            return R"(write != for "not equal")";
        case Lookalike::AtMost:
            return R"(write <= for "at most")";
        case Lookalike::AtLeast:
            return R"(write >= for "at least")";
        case Lookalike::None:
            break;
    }
    return {};
}

bool starts_name(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

bool continues_name(char byte) {
    return starts_name(byte) || is_digit(byte);
}

}  // namespace

std::string explain_stray(std::string_view rest) {
    if (rest.starts_with("=>") || rest.starts_with("=<")) {
        return in_quotes(rest.substr(0, 2)) + " is not an operator; use " + rest[1] + '=';
    }
    switch (rest[0]) {
        case '=':
            return R"("=" is not an operator; use == to compare, or a "Set" node to assign)";
        case '&':
            return R"("&" is not an operator; use &&)";
        case '|':
            return R"("|" is not an operator; use ||)";
        case '"':
            return "text in an expression takes single quotes, like 'idle'";
        case '\'':
            return "this text has no closing quote (')";
        default:
            return "unexpected " + in_quotes(rest.substr(0, 1));
    }
}

bool is_key_name(std::string_view name) {
    return !name.empty() && starts_name(name[0]) && std::ranges::all_of(name, continues_name) &&
           name != "true" && name != "false" && name != "none";
}

std::string advice_for_lookalike(std::string_view name) {
    for (; !name.empty(); name.remove_prefix(first_character(name).bytes)) {
        if (const std::string_view advice = advice_for(lookalike_at(name)); !advice.empty()) {
            return "; " + std::string{advice};
        }
    }
    return {};
}

Token Lexer::next() {
    offset_ = std::min(text_.find_first_not_of(" \t\r\n", offset_), text_.size());
    if (offset_ == text_.size()) {
        return take(TokenKind::End, offset_);
    }
    const char first = at(offset_);
    if (is_digit(first) || (first == '.' && is_digit(at(offset_ + 1)))) {
        return take(TokenKind::Number, end_of_number());
    }
    if (starts_name(first)) {
        std::size_t end = offset_;
        while (continues_name(at(end))) {
            ++end;
        }
        return take(TokenKind::Name, end);
    }
    return first == '\'' ? take_text() : take_mark();
}

/// Takes in any letters that follow, so that "2s" is reported as a bad number.
std::size_t Lexer::end_of_number() const {
    std::size_t end = offset_;
    while (continues_name(at(end)) || at(end) == '.') {
        const bool is_exponent = at(end) == 'e' || at(end) == 'E';
        ++end;
        if (is_exponent && (at(end) == '+' || at(end) == '-')) {
            ++end;
        }
    }
    return end;
}

Token Lexer::take(TokenKind kind, std::size_t end) {
    const Token token{{text_.substr(offset_, end - offset_), offset_}, kind};
    offset_ = end;
    return token;
}

Token Lexer::take_text() {
    const std::size_t closing = text_.find('\'', offset_ + 1);
    if (closing == std::string_view::npos) {
        return take(TokenKind::Stray, text_.size());
    }
    Token token = take(TokenKind::Text, closing + 1);
    token.text = token.text.substr(1, token.text.size() - 2);
    return token;
}

Token Lexer::take_mark() {
    for (const std::string_view pair : {"&&", "||", "==", "!=", "<=", ">="}) {
        if (text_.substr(offset_).starts_with(pair)) {
            return take(TokenKind::Mark, offset_ + 2);
        }
    }
    if (std::string_view{"?:<>+-*/%!(),.[]"}.find(at(offset_)) == std::string_view::npos) {
        return take(TokenKind::Stray, text_.size());
    }
    return take(TokenKind::Mark, offset_ + 1);
}

}  // namespace graft::detail
