// Scripts, and ports whose values become expressions.
#include "base/text.hpp"
#include "import/btcpp/inference.hpp"
#include "import/btcpp/ports.hpp"
#include "import/btcpp/translator.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

namespace {

void report_differences(const Translator& translator, const Element& element, Report& report) {
    for (const std::string& how : translator.differences()) {
        report.differs(element, how);
    }
}

}  // namespace

Expression TreeConverter::operand(const Element& element, std::string_view port) {
    const auto text = element.find(port);
    if (!text) {
        throw Unconvertible{"it has no " + detail::in_quotes(port)};
    }
    const auto entry = entry_named_by(*text, port);
    return entry ? Expression{Expression::Kind::Name, std::string{*entry}}
                 : Expression{Expression::Kind::Literal, std::string{*text}, "string"};
}

Argument TreeConverter::port_value(const Element& element, const Expression& value, const std::string& type) {
    Inference inference{keys_, tree_};
    inference.learn(value);
    inference.expect(value, type, Evidence::Value);
    Translator translator{keys_, tree_};
    Argument argument = translator.value(value, type);
    report_differences(translator, element, report_);
    return argument;
}

/// Compares two ports' values. `type` is empty unless the node names one.
Node TreeConverter::equality(const Element& element, Expression left, Expression right,
                             const std::string& type) {
    Inference inference{keys_, tree_};
    const auto expect_like = [&](const Expression& side, const Expression& other) {
        inference.expect(side, type, Evidence::Value);
        if (other.kind == Expression::Kind::Literal) {
            inference.expect(side, type_suggested_by(other.text), Evidence::Text);
        } else {
            inference.expect(side, inference.learn(other), Evidence::Hint);
        }
    };
    expect_like(left, right);
    expect_like(right, left);
    Translator translator{keys_, tree_};
    Node node = check_node(
        translator.test(combine(Expression::Kind::Binary, "==", {std::move(left), std::move(right)})));
    report_differences(translator, element, report_);
    return node;
}

/// A condition that succeeds when the script's value is `wanted`.
Node TreeConverter::test(const Element& element, std::string_view code, bool wanted) {
    try {
        const std::vector<Expression> statements = parse_script(code);
        Inference inference{keys_, tree_};
        for (const Expression& statement : statements) {
            inference.learn(statement);
        }
        inference.expect(statements.back(), "bool", Evidence::Hint);
        if (statements.size() > 1) {
            throw Unconvertible{"a test in Graft is one expression"};
        }
        Translator translator{keys_, tree_};
        Node node = check_node(
            translator.test(wanted ? statements[0] : combine(Expression::Kind::Unary, "!", statements)));
        report_differences(translator, element, report_);
        return node;
    } catch (const Unconvertible& why) {
        Node kept = kept_script(element, "ScriptCondition", code, why);
        return wanted ? std::move(kept) : decorator("Inverter", std::move(kept));
    }
}

std::vector<Node> TreeConverter::effects(const Element& element, std::string_view code) {
    if (trimmed(code).empty()) {
        return {};
    }
    try {
        const std::vector<Expression> statements = parse_script(code);
        for (const Expression& statement : statements) {
            Inference{keys_, tree_}.learn(statement);
        }
        Translator translator{keys_, tree_};
        std::vector<Node> nodes;
        nodes.reserve(statements.size());
        for (const Expression& statement : statements) {
            nodes.push_back(translator.statement(statement));
        }
        report_differences(translator, element, report_);
        return nodes;
    } catch (const Unconvertible& why) {
        return list_of(kept_script(element, "Script", code, why));
    }
}

Node TreeConverter::kept_script(const Element& element, const std::string& type, std::string_view code,
                                const Unconvertible& why) {
    report_.warn(element, "has the script " + detail::in_quotes(code) + ", which is kept in a " + type +
                              " for the game to register, because " + why.what());
    Node node = game_node(type, type == "Script" ? "action" : "condition", element);
    node.params.push_back({"code", Argument::Form::Text, std::string{code}});
    node.outcomes = {.fails = type != "Script", .runs = false};
    return node;
}

Converted TreeConverter::script(Task task) {
    const auto code = task.element.find("code");
    if (!code) {
        throw Unconvertible{R"(it has no "code")"};
    }
    std::vector<Node> steps = effects(task.element, *code);
    if (steps.size() > 1) {
        return {composite("MemSequence", std::move(steps))};
    }
    return {steps.empty() ? always(Status::Success) : std::move(steps[0])};
}

Converted TreeConverter::script_condition(Task task) {
    return {test(task.element, task.element.find("code").value_or(""), true)};
}

Converted TreeConverter::set_blackboard(Task task) {
    const Element& element = task.element;
    const Expression target = operand(element, "output_key");
    const Expression value = operand(element, "value");
    if (trimmed(target.text).empty()) {
        throw Unconvertible{R"(its "output_key" is empty)"};
    }
    if (target.kind == Expression::Kind::Name && !is_old_) {
        report_.differs(element, "it writes to the key " + detail::in_quotes(target.text) +
                                     ", where version 4.10 would read from that key which other to write");
    }
    const KeyTable::Id key = keys_.entry(tree_, target.text);
    keys_.note_written(key);
    if (value.kind == Expression::Kind::Literal) {
        keys_.offer(key, type_suggested_by(value.text), Evidence::Text);
    } else {
        keys_.join(key, keys_.entry(tree_, value.text));
    }
    return {set_node(keys_.name(key), Translator{keys_, tree_}.value(value, keys_.type(key)))};
}

}  // namespace graft::importer::btcpp
