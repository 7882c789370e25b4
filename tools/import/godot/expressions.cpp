#include "import/godot/expressions.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "import/godot/engine_tasks.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

/// Empty unless Graft gives what Godot does for all values of these types.
std::optional<std::string> arithmetic(const Operand& left, const std::string& mark, const Operand& right) {
    const std::optional<std::string> operand = right.graft_text();
    if (!operand || !is_number_type(left.type) || !is_number_type(right.type)) {
        return std::nullopt;
    }
    const bool are_whole = left.type == "int" && right.type == "int";
    const bool is_safe_divisor = parse_float(*operand).value_or(0) != 0;
    if (mark == "+" || mark == "-" || mark == "*" || (is_safe_divisor && mark == (are_whole ? "%" : "/"))) {
        return left.text + ' ' + mark + ' ' + *operand;
    }
    if (mark == "/" && is_safe_divisor) {
        return "floor((" + left.text + " - " + left.text + " % " + *operand + ") / " + *operand + ')';
    }
    if (mark == "**" && (!are_whole || parse_int(*operand).value_or(-1) >= 0)) {
        const std::string power = "pow(" + left.text + ", " + *operand + ')';
        return are_whole ? "floor(" + power + ')' : power;
    }
    return std::nullopt;
}

std::optional<Argument> value_for(const std::string& type, const Operand& value,
                                  const std::string& value_type) {
    if (const std::optional<Literal> literal = value.literal(); literal && literal->fits(type)) {
        return Argument{"", Argument::Form::Json, literal->json};
    }
    return value.key && Literal{value_type, ""}.fits(type) && (value_type == type || type == "float")
               ? std::optional{Argument{"", Argument::Form::Key, value.text}}
               : std::nullopt;
}

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view code) {
    std::vector<std::string_view> tokens;
    while (!code.empty()) {
        const bool is_number = detail::is_digit(code[0]);
        const auto goes_on = [&](char byte) { return is_word_byte(byte) || (is_number && byte == '.'); };
        auto length = static_cast<std::size_t>(std::ranges::find_if_not(code, goes_on) - code.begin());
        if (code[0] == '"' || code[0] == '\'') {
            length = string_length(code);
        }
        tokens.push_back(code.substr(0, std::max<std::size_t>(length, 1)));
        code.remove_prefix(tokens.back().size());
    }
    return tokens;
}

EngineExpression::EngineExpression() {
    for (const char* const taken : {"node", "expression", "result", "delta", "self"}) {
        std::ignore = names_.take(taken);
    }
}

std::string EngineExpression::mention(const Operand& operand) {
    if (operand.key) {
        const auto [place, is_new] = names_by_key_.try_emplace(operand.text);
        if (is_new) {
            place->second = names_.take(operand.text);
            inputs_.push_back({place->second, Argument::Form::Key, operand.text, operand.type});
        }
        return place->second;
    }
    if (!operand.literal() && (operand.text.find("SubResource(") != std::string::npos ||
                               operand.text.find("ExtResource(") != std::string::npos)) {
        throw Unconvertible{"it has a resource that is built into its file, or is within another value"};
    }
    // Godot's expressions spell these as its files do.
    const Value value{operand.text};
    const bool is_plain = operand.literal() && !operand.type.empty() && !operand.type.ends_with("[]") &&
                          value.constructor() != "Resource";
    if (is_plain && operand.text.starts_with('&')) {
        return operand.text.substr(1);
    }
    return is_plain ? operand.text : "str_to_var(" + json_string(operand.text) + ')';
}

Node EngineExpression::action(const std::string& code, const Element& origin,
                              const std::optional<Operand>& result) const {
    Node node = condition(code, origin);
    if (result) {
        node.params.push_back({"result", Argument::Form::Key, result->text, result->type});
    }
    return engine_node("EvaluateExpression", origin, std::move(node.params));
}

Node EngineExpression::condition(const std::string& code, const Element& origin) const {
    Arguments params{text_argument("expression", code)};
    params.insert(params.end(), inputs_.begin(), inputs_.end());
    return engine_node("CheckExpression", origin, std::move(params));
}

Node engine_node(const std::string& type, const Element& origin, Arguments params, bool can_run) {
    Node node = game_node(type, engine_tasks().at(type).kind, origin);
    node.params = std::move(params);
    node.outcomes.runs = can_run;
    return node;
}

Node comparison(Variables& variables, Operand left, const std::string& mark, Operand right,
                const Element& origin) {
    const bool is_ordering = mark != "==" && mark != "!=";
    const auto hint_from = [&](const Operand& other) {
        return is_ordering && (other.type == "int" || other.type.empty()) ? "float" : other.type;
    };
    variables.expect(left, hint_from(right), Evidence::Hint);
    variables.expect(right, hint_from(left), Evidence::Hint);
    const std::string type = variables.final_type(left);
    const bool are_comparable = (is_number_type(type) && is_number_type(variables.final_type(right))) ||
                                (!is_ordering && type == variables.final_type(right));
    const std::optional<std::string> first = left.graft_text();
    const std::optional<std::string> second = right.graft_text();
    if (!are_comparable || !first || !second) {
        EngineExpression expression;
        const std::string code = expression.mention(left) + ' ' + mark + ' ';
        return expression.condition(code + expression.mention(right), origin);
    }
    if (second == "true" || second == "false") {
        return check_node(((second == "true") == (mark == "==") ? "" : "!") + *first);
    }
    return check_node(*first + ' ' + mark + ' ' + *second);
}

Node assignment(Variables& variables, Operand variable, const std::string& mark, Operand value,
                const Element& origin, Report& report) {
    // A vector can be scaled by a number, and null is what an unset variable of any type holds.
    const bool tells_type = (mark.empty() || is_number_type(variable.type)) && value.text != "null";
    variables.expect(variable, value.type, tells_type ? Evidence::Value : Evidence::Hint);
    if (mark.empty()) {
        variables.expect(value, variable.type, Evidence::Hint);
    }
    const std::string type = variables.final_type(variable);
    if (!mark.empty()) {
        const std::optional<std::string> sum = arithmetic(variable, mark, value);
        if (sum && (type == "float" || value.type == "int")) {
            return set_node(variable.text, {"", Argument::Form::Expression, *sum});
        }
    } else if (std::optional<Argument> plain = value_for(type, value, variables.final_type(value))) {
        return set_node(variable.text, *std::move(plain));
    } else {
        report.differs(origin, "the key " + detail::in_quotes(variable.text) + " holds " +
                                   detail::with_article(type) +
                                   ", and the task fails if it is given anything else");
    }
    EngineExpression expression;
    const std::string code = mark.empty() ? "" : expression.mention(variable) + ' ' + mark + ' ';
    return expression.action(code + expression.mention(value), origin, variable);
}

}  // namespace graft::importer::godot
