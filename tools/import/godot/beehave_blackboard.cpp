// Beehave's leaves for its blackboard.
#include <algorithm>
#include <utility>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/godot/beehave_converter.hpp"
#include "import/godot/blackboard_code.hpp"
#include "import/godot/expressions.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

BlackboardCode code_in(TaskProperties& properties, std::string_view name, Variables& variables) {
    BlackboardCode code{properties.text(name), variables};
    if (code.needs_blackboard()) {
        throw Unconvertible{"its " + detail::in_quotes(name) +
                            " needs Beehave's Blackboard for more than reading a key"};
    }
    return code;
}

/// Empty for a type with no literal in Graft's expressions.
std::optional<Operand> zero_of(std::string_view type) {
    const VariantType* const plain = variant_type(type == "string" ? "String" : type);
    if (plain == nullptr) {
        return type == "entity" || type == "vec3"
                   ? std::optional{Operand::constant(type == "vec3" ? "Vector3(0, 0, 0)" : "null")}
                   : std::nullopt;
    }
    return Operand::constant(std::string{plain->zero});
}

/// The JSON that the variable's key starts with.
std::string first_json(const Operand& variable, const Variables& variables) {
    const auto found = variables.ledger().defaults.find(detail::known(variable.key));
    const std::optional<Operand> zero = zero_of(variables.final_type(variable));
    const std::optional<Literal> first =
        found != variables.ledger().defaults.end() ? found->second : zero.value_or(Operand{}).literal();
    return first ? first->json : "";
}

/// A key is never unset, so it starts with what the first lookup takes in place of that. A null is unequal to
/// every value, so it makes no difference to a test for equality with any but the key's first value.
void settle_unset(const BlackboardCode& code, const std::optional<Operand>& equated, Variables& variables,
                  const Element& element, Report& report) {
    Ledger& ledger = variables.ledger();
    for (const auto& [variable, otherwise] : code.lookups()) {
        const KeyId key = detail::known(variable.key);
        const Literal stand_in = detail::known(otherwise.literal());
        if (otherwise.text != "null") {
            ledger.defaults.try_emplace(key, stand_in);
        }
        const std::string first = first_json(variable, variables);
        const bool is_same = stand_in.json == first && stand_in.fits(variables.final_type(variable));
        const std::optional<Literal> other = equated ? equated->literal() : std::nullopt;
        const bool is_unequal_anyway =
            otherwise.text == "null" && other && other->json != first && other->type != "entity";
        if (!ledger.own.contains(key) && !is_same && !is_unequal_anyway) {
            report.differs(element, "until " + detail::in_quotes(variable.text) + " is set, theirs reads " +
                                        detail::printable(otherwise.text) +
                                        "; here the key has a value from the start");
        }
    }
}

}  // namespace

std::string BeehaveConverter::key_named_by(Task task) {
    const std::string name = Value{trimmed(task.properties.text("key"))}.string().value_or("");
    if (name.empty()) {
        throw Unconvertible{R"(its "key" is not a name in quotes)"};
    }
    return name;
}

Node BeehaveConverter::compare(Task task) {
    const Element& element = task.element;
    const std::string mark = task.properties.choice("operator", {"==", "!=", ">", "<", ">=", "<="});
    const BlackboardCode left = code_in(task.properties, "left_operand", variables);
    const BlackboardCode right = code_in(task.properties, "right_operand", variables);
    const std::optional<Operand> first = left.lone();
    const std::optional<Operand> second = right.lone();
    Node node;
    if (first && second) {
        node = comparison(variables, *first, mark, *second, element);
    } else if (const auto sums = std::pair{left.as_sum(variables), right.as_sum(variables)};
               sums.first && sums.second) {
        node = check_node(sums.first->text + ' ' + mark + ' ' + sums.second->text);
    } else {
        EngineExpression expression;
        const std::string code = '(' + left.for_engine(expression) + ") " + mark;
        node = expression.condition(code + " (" + right.for_engine(expression) + ')', element);
    }
    const bool is_equality = first && second && (mark == "==" || mark == "!=");
    settle_unset(left, is_equality ? second : std::nullopt, variables, element, report);
    settle_unset(right, is_equality ? first : std::nullopt, variables, element, report);
    return node;
}

Node BeehaveConverter::set(Task task) {
    Operand target = variables.written(key_named_by(task));
    const BlackboardCode value = code_in(task.properties, "value", variables);
    Node node;
    if (const std::optional<Operand> lone = value.lone()) {
        node = assignment(variables, target, "", *lone, task.element, report);
    } else {
        const std::optional<Operand> sum = value.as_sum(variables);
        variables.expect(target, sum ? sum->type : "");
        EngineExpression expression;
        const std::string code = value.for_engine(expression);
        node = sum && Literal{sum->type, ""}.fits(variables.final_type(target))
                   ? set_node(target.text, {"", Argument::Form::Expression, sum->text})
                   : expression.action(code, task.element, target);
    }
    settle_unset(value, std::nullopt, variables, task.element, report);
    return node;
}

/// Only an entity has a value that stands for none.
Node BeehaveConverter::has_or_erase(Task task) {
    const bool erases = task.element.type == "BlackboardEraseAction";
    const std::string name = key_named_by(task);
    Operand key = erases ? variables.written(name) : variables.variable(name);
    variables.expect(key, "entity", Evidence::None);
    const std::string type = variables.final_type(key);
    const std::optional<Operand> zero = zero_of(type);
    if (!zero) {
        throw Unconvertible{"no value of " + detail::with_article(type) + " can stand for an unset one"};
    }
    if (type != "entity") {
        report.differs(task.element, "a key is never unset, so here " + zero->text + " stands for that");
    }
    return erases ? assignment(variables, key, "", *zero, task.element, report)
                  : comparison(variables, key, "!=", *zero, task.element);
}

}  // namespace graft::importer::godot
