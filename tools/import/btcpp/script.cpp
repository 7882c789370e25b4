#include "import/btcpp/script.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer::btcpp {

namespace {

using Kind = Expression::Kind;

// Both keep the result within Graft's own limits on an expression.
constexpr std::size_t largest_expression = 400;
constexpr std::size_t deepest_expression = 30;

constexpr int assignment_power = 1;
constexpr int choice_power = 2;
constexpr int comparison_power = 5;
constexpr int prefix_power = 10;

/// How tightly an operator binds; 0 for any other token.
int binding_power(std::string_view mark) {
    static const std::map<std::string_view, int> powers{
        {":=", 1}, {"=", 1},  {"+=", 1}, {"-=", 1}, {"*=", 1}, {"/=", 1}, {"?", 2},  {"||", 3},
        {"&&", 4}, {"==", 5}, {"!=", 5}, {"<", 5},  {">", 5},  {"<=", 5}, {">=", 5}, {"|", 6},
        {"^", 6},  {"&", 7},  {"+", 8},  {"-", 8},  {"..", 8}, {"*", 9},  {"/", 9}};
    const auto found = powers.find(mark);
    return found != powers.end() ? found->second : 0;
}

/// Most versions of format 4 take either kind.
bool is_quote(char byte) {
    return byte == '\'' || byte == '"';
}

/// They also let a backslash end a line.
std::string_view after_blanks(std::string_view rest) {
    rest = trimmed(rest);
    while (rest.size() > 1 && rest[0] == '\\' && trimmed(rest.substr(1, 1)).empty()) {
        rest = trimmed(rest.substr(1));
    }
    return rest;
}

std::size_t number_length(std::string_view rest) {
    std::size_t end = 1;
    for (; end < rest.size(); ++end) {
        const bool is_point = rest[end] == '.' && !rest.substr(end).starts_with("..");
        const bool follows_e = rest[end - 1] == 'e' || rest[end - 1] == 'E';
        const bool is_sign =
            (rest[end] == '+' || rest[end] == '-') && follows_e && rest[1] != 'x' && rest[1] != 'X';
        if (!is_word_byte(rest[end]) && !is_point && !is_sign) {
            break;
        }
    }
    return end;
}

std::size_t token_length(std::string_view rest) {
    if (is_quote(rest[0])) {
        return std::min(rest.find(rest[0], 1), rest.size() - 1) + 1;
    }
    if (detail::is_digit(rest[0])) {
        return number_length(rest);
    }
    if (rest[0] == '@' || is_word_byte(rest[0])) {
        return static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), is_word_byte) -
                                        rest.begin());
    }
    return rest.size() > 1 && binding_power(rest.substr(0, 2)) > 0 ? 2 : 1;
}

Expression number_literal(std::string_view token) {
    if (token.starts_with("0x") || token.starts_with("0X")) {
        long long whole = 0;
        const char* const end = std::to_address(token.end());
        const auto [stop, error] = std::from_chars(std::to_address(token.begin() + 2), end, whole, 16);
        if (error == std::errc{} && stop == end) {
            return {Kind::Literal, std::to_string(whole), "int"};
        }
    }
    const std::string type = token.find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    const auto number = literal_as(token, type);
    if (!number) {
        throw Unconvertible{detail::in_quotes(token) + " is not a number"};
    }
    return {Kind::Literal, *number, type};
}

class ScriptParser {
public:
    explicit ScriptParser(std::string_view code) : rest_(after_blanks(code)) { take(); }

    std::vector<Expression> statements() {
        std::vector<Expression> list;
        do {
            list.push_back(expression(assignment_power, 0));
            while (token_ == ";") {
                take();
            }
        } while (!token_.empty());
        return list;
    }

private:
    std::string_view take() {
        const std::string_view next = rest_.empty() ? rest_ : rest_.substr(0, token_length(rest_));
        rest_ = after_blanks(rest_.substr(next.size()));
        return std::exchange(token_, next);
    }

    [[noreturn]] static void stumble(std::string_view token) {
        throw Unconvertible{token.empty() ? "it ends too soon"
                                          : "it cannot be parsed at " + detail::in_quotes(token)};
    }

    void expect(std::string_view mark) {
        if (token_ != mark) {
            stumble(token_);
        }
        take();
    }

    Expression expression(int loosest, std::size_t depth) {
        if (depth > deepest_expression) {
            throw Unconvertible{"it is nested too deeply"};
        }
        Expression left = operand(depth);
        for (int power = binding_power(token_); power >= loosest; power = binding_power(token_)) {
            if (power == comparison_power) {
                left = comparisons(std::move(left), depth);
            } else if (power == assignment_power) {
                left = assignment(std::move(left), depth);
            } else if (const std::string_view mark = take(); power == choice_power) {
                Expression if_true = expression(assignment_power, depth + 1);
                expect(":");
                left = combine(Kind::Choice, mark,
                               {std::move(left), std::move(if_true), expression(choice_power, depth + 1)});
            } else {
                left = combine(Kind::Binary, mark, {std::move(left), expression(power + 1, depth + 1)});
            }
        }
        return left;
    }

    Expression comparisons(Expression left, std::size_t depth) {
        std::vector<Expression> chain;
        while (binding_power(token_) == comparison_power) {
            const std::string_view mark = take();
            Expression right = expression(comparison_power + 1, depth + 1);
            chain.push_back(combine(Kind::Binary, mark, {std::move(left), right}));
            left = std::move(right);
            if (chain.size() > 1) {
                chain = {combine(Kind::Binary, "&&", std::move(chain))};
            }
        }
        return chain[0];
    }

    Expression assignment(Expression target, std::size_t depth) {
        const std::string_view mark = take();
        if (target.kind != Kind::Name) {
            stumble(mark);
        }
        Expression value = expression(assignment_power, depth + 1);
        if (mark != ":=" && mark != "=") {
            value = combine(Kind::Binary, mark.substr(0, 1), {target, std::move(value)});
        }
        return combine(Kind::Assignment, "=", {std::move(target), std::move(value)});
    }

    Expression operand(std::size_t depth) {
        const std::string_view token = take();
        if (token == "-" || token == "!" || token == "~") {
            Expression inner = expression(prefix_power, depth + 1);
            if (token == "-" && inner.kind == Kind::Literal && is_number_type(inner.type) &&
                inner.text[0] != '-') {
                return {Kind::Literal, '-' + inner.text, inner.type};
            }
            return combine(Kind::Unary, token, {std::move(inner)});
        }
        if (token == "(") {
            Expression inner = expression(assignment_power, depth + 1);
            expect(")");
            return inner;
        }
        return atom(token);
    }

    static Expression atom(std::string_view token) {
        if (token == "true" || token == "false") {
            return {Kind::Literal, std::string{token}, "bool"};
        }
        if (token.size() > 1 && is_quote(token.front()) && token.back() == token.front()) {
            return {Kind::Literal, std::string{token.substr(1, token.size() - 2)}, "string"};
        }
        if (token.empty() || (token[0] != '@' && !is_word_byte(token[0]))) {
            stumble(token);
        }
        return detail::is_digit(token[0]) ? number_literal(token)
                                          : Expression{Kind::Name, std::string{token}};
    }

    std::string_view rest_;
    std::string_view token_;
};

}  // namespace

Expression combine(Expression::Kind kind, std::string_view mark, std::vector<Expression> operands) {
    Expression combined{.kind = kind, .text = std::string{mark}, .operands = std::move(operands)};
    for (const Expression& operand : combined.operands) {
        combined.size += operand.size;
    }
    if (combined.size > largest_expression) {
        throw Unconvertible{"it is too long"};
    }
    return combined;
}

bool looks_like_an_enum(const std::string& name) {
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    return name.size() > 1 && is_capital(name[0]) && std::ranges::all_of(name, [&](char letter) {
               return is_capital(letter) || detail::is_digit(letter) || letter == '_';
           });
}

std::vector<Expression> parse_script(std::string_view code) {
    return ScriptParser{code}.statements();
}

}  // namespace graft::importer::btcpp
