#include "language/expr/parser.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <graft/detail/name_hash.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/expr/numbers.hpp"

namespace graft::detail {

namespace {

/// How tightly a binary operator binds; 0 for any other token.
int precedence(const Token& token) {
    return token.kind == TokenKind::Mark ? TypeChecker::precedence(token.text) : 0;
}

/// For a token that follows a whole value.
std::string advice_after_value(const Token& token) {
    if (token.is(",")) {
        return "; write a fraction with a point, like 0.5";
    }
    if (equal_ignoring_case(token.text, "and")) {
        return "; write && for \"and\"";
    }
    return equal_ignoring_case(token.text, "or") ? "; write || for \"or\"" : advice_for_lookalike(token.text);
}

class Parser {
public:
    Parser(std::string_view text, const NameResolver& resolve, TermPool& pool)
        : lexer_(text), token_(lexer_.next()), resolve_(resolve), pool_(pool), types_(pool) {}

    const Term& parse() {
        if (token_.kind == TokenKind::End) {
            throw ExpressionError{0, "the expression is empty"};
        }
        const Term& term = choice(0);
        if (token_.kind != TokenKind::End) {
            throw unexpected("an operator", advice_after_value(token_));
        }
        return term;
    }

private:
    Token advance() { return std::exchange(token_, lexer_.next()); }

    [[nodiscard]] ExpressionError unexpected(const std::string& wanted,
                                             const std::string& advice = {}) const {
        const std::string found =
            token_.kind == TokenKind::End ? "the expression ends" : "found " + in_quotes(token_.text);
        return {token_.offset, "expected " + wanted + ", but " + found + advice};
    }

    void expect(std::string_view mark) {
        if (!token_.is(mark)) {
            throw unexpected(in_quotes(mark), advice_after_value(token_));
        }
        advance();
    }

    [[nodiscard]] std::size_t deeper(std::size_t depth) const {
        if (depth == limits::expression_depth) {
            throw ExpressionError{token_.offset,
                                  "the expression is nested deeper than the limit of 64 levels"};
        }
        return depth + 1;
    }

    const Term& choice(std::size_t depth) {
        const Term& test = binary(1, depth);
        if (!token_.is("?")) {
            return test;
        }
        const Token mark = advance();
        const Term& if_true = choice(deeper(depth));
        expect(":");
        return types_.choice(mark, test, if_true, choice(deeper(depth)));
    }

    const Term& binary(int loosest, std::size_t depth) {
        const Term* left = &unary(depth);
        while (precedence(token_) >= loosest) {
            const Token mark = advance();
            left = &types_.binary(mark, *left, binary(precedence(mark) + 1, depth));
        }
        return *left;
    }

    const Term& unary(std::size_t depth) {
        if (token_.kind == TokenKind::Mark && TypeChecker::is_prefix(token_.text)) {
            const Token mark = advance();
            if (mark.is("-") && token_.kind == TokenKind::Number) {
                return number(advance(), "-");
            }
            return types_.unary(mark, unary(deeper(depth)));
        }
        const Term* term = &atom(depth);
        while (token_.is(".") || token_.is("[")) {
            if (const Token mark = advance(); mark.is("[")) {
                term = &types_.item(mark, *term, choice(deeper(depth)));
                expect("]");
            } else if (token_.kind == TokenKind::Name) {
                term = &types_.component(advance(), *term);
            } else {
                throw unexpected("x, y or z");
            }
        }
        return *term;
    }

    const Term& atom(std::size_t depth) {
        if (token_.kind == TokenKind::Number) {
            return number(advance(), "");
        }
        if (token_.kind == TokenKind::Text) {
            const std::string text{advance().text};
            return pool_.literal(Value{builtin_type(ValueKind::String), &text});
        }
        if (token_.kind == TokenKind::Name) {
            const Token name = advance();
            return token_.is("(") ? call(name, deeper(depth)) : named(name);
        }
        if (!token_.is("(")) {
            throw unexpected("a value");
        }
        const std::size_t inner = deeper(depth);
        advance();
        const Term& term = choice(inner);
        expect(")");
        return term;
    }

    const Term& named(const Token& name) {
        if (name.text == "true" || name.text == "false") {
            const bool flag = name.text == "true";
            return pool_.literal(Value{builtin_type(ValueKind::Bool), &flag});
        }
        if (name.text == "none") {
            return pool_.literal(Value{builtin_type(ValueKind::Entity)});
        }
        return resolve_.is_event(name) ? event_field(name) : pool_.key(resolve_.key(name));
    }

    const Term& event_field(const Token& event) {
        if (!token_.is(".")) {
            throw ExpressionError{
                event.offset,
                in_quotes(event.text) +
                    R"( is an event; read one of its fields after a ".", or test for it with "HasEvent")"};
        }
        advance();
        if (token_.kind != TokenKind::Name) {
            throw unexpected("the name of a field");
        }
        const Token field = advance();
        return pool_.event_field(name_hash(event.text), name_hash(field.text),
                                 resolve_.type_of_field(event, field));
    }

    const Term& call(const Token& name, std::size_t depth) {
        advance();
        std::vector<const Term*> arguments;
        if (!token_.is(")")) {
            arguments.push_back(&choice(depth));
            while (token_.is(",")) {
                advance();
                arguments.push_back(&choice(depth));
            }
        }
        expect(")");
        return types_.call(name, arguments);
    }

    const Term& number(const Token& token, const std::string& sign) {
        const std::string text = sign + std::string{token.text};
        const Symbol numeral{text, token.offset};
        return text.find_first_of(".eE") == std::string::npos ? pool_.literal(parse_int(numeral))
                                                              : pool_.literal(parse_float(numeral));
    }

    Lexer lexer_;
    Token token_;
    const NameResolver& resolve_;
    TermPool& pool_;
    TypeChecker types_;
};

}  // namespace

const Term& compile_expression(std::string_view text, const NameResolver& resolve, TermPool& pool) {
    if (static_cast<std::size_t>(std::ranges::count_if(text, starts_character)) > limits::expression_length) {
        throw ExpressionError{0, "the expression is longer than the limit of 4,096 characters"};
    }
    return Parser{text, resolve, pool}.parse();
}

}  // namespace graft::detail
