// LimboAI's tasks for variables, and those that need the engine.
#include <algorithm>
#include <map>
#include <utility>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/godot/engine_tasks.hpp"
#include "import/godot/expressions.hpp"
#include "import/godot/limbo_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

const std::vector<std::string_view> check_marks{"==", "<", "<=", ">", ">=", "!="};
const std::vector<std::string_view> operation_marks{"",   "+",  "-",  "*", "/", "%",
                                                    "**", "<<", ">>", "&", "|", "^"};

/// As many as CallMethod has params for.
constexpr std::size_t most_arguments = 4;

Argument number_argument(std::string name, double number) {
    return {std::move(name), Argument::Form::Json, json_number(number), "float"};
}

/// An empty array is one attribute, and any other is one for each item.
std::vector<const Attribute*> parameters_in(TaskProperties& properties, const std::string& name) {
    if (const Attribute* const whole = properties.take(name);
        whole != nullptr && !Value{whole->value}.items().empty()) {
        throw Unconvertible{"its " + detail::in_quotes(name) + " are not parameters"};
    }
    return properties.take_with_prefix(name + '/');
}

/// An engine task takes the actor if it is given no node.
Node on_node(Argument node, Node task) {
    if (node.text != R"(".")") {
        task.params.insert(task.params.begin(), std::move(node));
    }
    return task;
}

}  // namespace

Node LimboConverter::check_variable(Task task) {
    const std::string name = task.properties.text("variable");
    const std::string mark = task.properties.choice("check_type", check_marks);
    const Attribute* const value = task.properties.take("value");
    if (name.empty() || value == nullptr) {
        return unfinished(task.element, task.properties, name.empty() ? "variable" : "value");
    }
    const Operand left = variables.variable(name);
    const Ledger& ledger = variables.ledger();
    if (!ledger.own.contains(detail::known(left.key)) && !ledger.keys.is_called(variables.tree())) {
        report.differs(task.element,
                       "no blackboard plan has " + detail::in_quotes(name) +
                           ", so theirs fails until that is written; here it starts with its type's default");
    }
    return comparison(variables, left, mark, variables.operand(*value), task.element);
}

Node LimboConverter::set_variable(Task task) {
    const std::string name = task.properties.text("variable");
    const std::string mark = task.properties.choice("operation", operation_marks);
    const Attribute* const value = task.properties.take("value");
    if (name.empty() || value == nullptr) {
        return unfinished(task.element, task.properties, name.empty() ? "variable" : "value");
    }
    const Operand target = variables.written(name);
    return assignment(variables, target, mark, variables.operand(*value), task.element, report);
}

Node LimboConverter::check_trigger(Task task) {
    const std::string name = task.properties.text("variable");
    if (name.empty()) {
        return unfinished(task.element, task.properties, "variable");
    }
    Operand trigger = variables.written(name);
    variables.expect(trigger, "bool");
    if (variables.final_type(trigger) != "bool") {
        throw Unconvertible{"its variable is no bool"};
    }
    return composite("MemSequence", list_of(check_node(trigger.text),
                                            set_node(trigger.text, {"", Argument::Form::Json, "false"})));
}

Node LimboConverter::agent_property(Task task) {
    const bool is_check = task.element.type == "BTCheckAgentProperty";
    const std::string property = task.properties.text("property");
    const std::string mark = is_check ? task.properties.choice("check_type", check_marks)
                                      : task.properties.choice("operation", operation_marks);
    const Attribute* const given = task.properties.take("value");
    if (property.empty() || given == nullptr) {
        return unfinished(task.element, task.properties, property.empty() ? "property" : "value");
    }
    const Operand value = variables.operand(*given);
    const std::optional<Argument> plain = value.as_any("value");
    if (plain && is_check) {
        return engine_node("CheckProperty", task.element,
                           {text_argument("property", property), text_argument("comparison", mark), *plain});
    }
    if (plain && mark.empty()) {
        return engine_node("SetProperty", task.element, {text_argument("property", property), *plain});
    }
    EngineExpression expression;
    const std::string code =
        (mark.empty() ? "" : "get(" + json_string(property) + ") " + mark + ' ') + expression.mention(value);
    return is_check ? expression.condition(code, task.element)
                    : expression.action("set(" + json_string(property) + ", " + code + ')', task.element);
}

Argument LimboConverter::node_argument(const Attribute& node) {
    if (node.is_entry) {
        return {"node", Argument::Form::Key, variables.operand(node).text};
    }
    return text_argument("node", Value{node.value}.string().value_or(""));
}

Node LimboConverter::animation(Task task) {
    const std::string type = task.element.type.substr(2);
    const Attribute* const player = task.properties.take("animation_player");
    if (player == nullptr) {
        return unfinished(task.element, task.properties, "animation player");
    }
    Arguments params;
    for (const Port& port : engine_tasks().at(type).ports) {
        const std::string name = port.name == "animation" ? "animation_name" : port.name;
        if (!task.element.find(name) || port.type == any_type) {
            continue;
        }
        if (port.type == "float") {
            params.push_back(number_argument(name, task.properties.number(name, 0)));
        } else if (port.type == "string") {
            params.push_back(text_argument(port.name, task.properties.text(name)));
        } else if (task.properties.flag(name)) {
            params.push_back(flag_argument(name));
        }
    }
    const bool can_run = type == "AwaitAnimation" || task.element.find("await_completion");
    return on_node(node_argument(*player), engine_node(type, task.element, std::move(params), can_run));
}

std::optional<Operand> LimboConverter::result_of(Task task) {
    const std::string name = task.properties.text("result_var");
    return name.empty() ? std::nullopt : std::optional{variables.written(name)};
}

Node LimboConverter::call_method(Task task) {
    const std::string method = task.properties.text("method");
    const bool passes_delta = task.properties.flag("args_include_delta");
    const Attribute* const node = task.properties.take("node");
    if (method.empty() || node == nullptr) {
        return unfinished(task.element, task.properties, method.empty() ? "method" : "node");
    }
    const std::optional<Operand> result = result_of(task);
    Arguments params{text_argument("method", method)};
    EngineExpression expression;
    std::string code = "call(" + json_string(method) + (passes_delta ? ", delta" : "");
    const std::vector<const Attribute*> arguments = parameters_in(task.properties, "args");
    for (const Attribute* const given : arguments) {
        const Operand value = variables.operand(*given);
        code += ", " + expression.mention(value);
        if (const std::optional<Argument> plain = value.as_any("arg" + std::to_string(params.size()))) {
            params.push_back(*plain);
        }
    }
    if (arguments.size() > most_arguments || params.size() <= arguments.size()) {
        return on_node(node_argument(*node), expression.action(code + ')', task.element, result));
    }
    if (passes_delta) {
        params.push_back(flag_argument("pass_delta"));
    }
    if (result) {
        params.push_back({"result", Argument::Form::Key, result->text});
    }
    return on_node(node_argument(*node), engine_node("CallMethod", task.element, std::move(params)));
}

Node LimboConverter::evaluate(Task task) {
    const std::string written = task.properties.text("expression_string");
    const Attribute* const node = task.properties.take("node");
    if (written.empty() || node == nullptr) {
        return unfinished(task.element, task.properties, written.empty() ? "expression" : "node");
    }
    // The addon's expressions always have `delta`.
    task.properties.take("input_include_delta");
    const std::vector<std::string> names = task.properties.texts("input_names");
    const std::vector<const Attribute*> values = parameters_in(task.properties, "input_values");
    if (names.size() != values.size()) {
        throw Unconvertible{"it has not as many input names as values"};
    }
    EngineExpression expression;
    std::map<std::string_view, std::string> inputs;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Operand value = variables.operand(*values[index]);
        inputs[names[index]] = value.key ? expression.mention(value) : '(' + expression.mention(value) + ')';
    }
    std::string code;
    for (const std::string_view token : tokens_of(written)) {
        const auto input = code.ends_with('.') ? inputs.end() : inputs.find(token);
        code += input != inputs.end() ? input->second : token;
        variables.ledger().budget.spend_text(task.element.location,
                                             input != inputs.end() ? input->second.size() : 0);
    }
    return on_node(node_argument(*node), expression.action(code, task.element, result_of(task)));
}

Node LimboConverter::print(Task task) {
    const std::string text = task.properties.text("text");
    EngineExpression expression;
    std::string values;
    for (const std::string& name : task.properties.texts("bb_format_parameters")) {
        values += (values.empty() ? "" : ", ") + expression.mention(variables.variable(name));
    }
    if (values.empty()) {
        return {.type = "Log",
                .params = {text_argument("message", text)},
                .outcomes = {.fails = false, .runs = false}};
    }
    return never_failing(
        expression.action("print(" + json_string(text) + " % [" + values + "])", task.element));
}

}  // namespace graft::importer::godot
