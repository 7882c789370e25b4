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

/// After a fault, it sees only the end of the text, and so soon returns.
class Parser {
public:
    Parser(std::string_view text, const NameResolver& resolve, TermPool& pool, ExpressionFault& fault)
        : lexer_(text), resolve_(resolve), pool_(pool), fault_(fault), types_(pool, fault) {}

    const Term& parse() {
        advance();
        if (token().kind == TokenKind::End) {
            return types_.refuse({}, "the expression is empty");
        }
        const Term& term = choice(0);
        return token().kind == TokenKind::End ? term : unexpected("an operator", advice_after_value(token()));
    }

private:
    [[nodiscard]] Token token() const { return fault_ ? Token{} : next_; }

    Token advance() {
        const Token passed = std::exchange(next_, lexer_.next());
        if (next_.kind == TokenKind::Stray) {
            fault_.note(next_.offset, explain_stray(next_.text));
        }
        return passed;
    }

    const Term& unexpected(const std::string& wanted, const std::string& advice = {}) {
        const std::string found =
            token().kind == TokenKind::End ? "the expression ends" : "found " + in_quotes(token().text);
        return types_.refuse(token(), "expected " + wanted + ", but " + found + advice);
    }

    void expect(std::string_view mark) {
        if (!token().is(mark)) {
            unexpected(in_quotes(mark), advice_after_value(token()));
        }
        advance();
    }

    [[nodiscard]] std::size_t deeper(std::size_t depth) {
        if (depth == limits::expression_depth) {
            fault_.note(token().offset, "the expression is nested deeper than the limit of 64 levels");
        }
        return depth + 1;
    }

    const Term& choice(std::size_t depth) {
        const Term& test = binary(1, depth);
        if (!token().is("?")) {
            return test;
        }
        const Token mark = advance();
        const Term& if_true = choice(deeper(depth));
        expect(":");
        return types_.choice(mark, test, if_true, choice(deeper(depth)));
    }

    const Term& binary(int loosest, std::size_t depth) {
        const Term* left = &unary(depth);
        while (precedence(token()) >= loosest) {
            const Token mark = advance();
            left = &types_.binary(mark, *left, binary(precedence(mark) + 1, depth));
        }
        return *left;
    }

    const Term& unary(std::size_t depth) {
        if (token().kind == TokenKind::Mark && TypeChecker::is_prefix(token().text)) {
            const Token mark = advance();
            if (mark.is("-") && token().kind == TokenKind::Number) {
                return number(advance(), "-");
            }
            return types_.unary(mark, unary(deeper(depth)));
        }
        const Term* term = &atom(depth);
        while (token().is(".") || token().is("[")) {
            if (const Token mark = advance(); mark.is("[")) {
                term = &types_.item(mark, *term, choice(deeper(depth)));
                expect("]");
            } else if (token().kind == TokenKind::Name) {
                term = &types_.component(advance(), *term);
            } else {
                return unexpected("x, y or z");
            }
        }
        return *term;
    }

    const Term& atom(std::size_t depth) {
        if (token().kind == TokenKind::Number) {
            return number(advance(), "");
        }
        if (token().kind == TokenKind::Text) {
            const std::string text{advance().text};
            return pool_.literal(Value{builtin_type(ValueKind::String), &text});
        }
        if (token().kind == TokenKind::Name) {
            const Token name = advance();
            return token().is("(") ? call(name, deeper(depth)) : named(name);
        }
        if (!token().is("(")) {
            return unexpected("a value");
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
        if (resolve_.is_event(name)) {
            return event_field(name);
        }
        const KeyRef* const key = fault_ ? nullptr : resolve_.key(name);
        return key != nullptr ? pool_.key(*key) : types_.refuse(name);
    }

    const Term& event_field(const Token& event) {
        if (!token().is(".")) {
            return types_.refuse(
                event,
                in_quotes(event.text) +
                    R"( is an event; read one of its fields after a ".", or test for it with "HasEvent")");
        }
        advance();
        if (token().kind != TokenKind::Name) {
            return unexpected("the name of a field");
        }
        const Token field = advance();
        const ValueType* const type = fault_ ? nullptr : resolve_.type_of_field(event, field);
        return type != nullptr ? pool_.event_field(name_hash(event.text), name_hash(field.text), *type)
                               : types_.refuse(field);
    }

    const Term& call(const Token& name, std::size_t depth) {
        advance();
        std::vector<const Term*> arguments;
        if (!token().is(")")) {
            arguments.push_back(&choice(depth));
            while (token().is(",")) {
                advance();
                arguments.push_back(&choice(depth));
            }
        }
        expect(")");
        return types_.call(name, arguments);
    }

    const Term& number(const Token& digits, const std::string& sign) {
        const std::string text = sign + std::string{digits.text};
        const Symbol numeral{text, digits.offset};
        return text.find_first_of(".eE") == std::string::npos ? pool_.literal(parse_int(numeral, fault_))
                                                              : pool_.literal(parse_float(numeral, fault_));
    }

    Lexer lexer_;
    Token next_;
    const NameResolver& resolve_;
    TermPool& pool_;
    ExpressionFault& fault_;
    TypeChecker types_;
};

}  // namespace

const Term* compile_expression(std::string_view text, const NameResolver& resolve, TermPool& pool,
                               ExpressionFault& fault) {
    if (static_cast<std::size_t>(std::ranges::count_if(text, starts_character)) > limits::expression_length) {
        fault.note(0, "the expression is longer than the limit of 4,096 characters");
        return nullptr;
    }
    const Term& term = Parser{text, resolve, pool, fault}.parse();
    return fault ? nullptr : &term;
}

}  // namespace graft::detail
