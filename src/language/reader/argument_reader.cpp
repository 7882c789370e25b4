#include "language/reader/argument_reader.hpp"

#include <algorithm>
#include <array>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

bool is_binding(JsonRef value) {
    return value.find("key") || value.find("expr");
}

/// How to write the binding that this text was probably meant as; nothing if it looks like none.
std::string binding_meant_by(std::string_view text) {
    if (equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false")) {
        return {};
    }
    if (is_key_name(text)) {
        return R"(to read a key, write { "key": )" + in_quotes(text) + " }";
    }
    const bool has_operator = text.find_first_of("+-*/%<>=!&|(") != std::string_view::npos;
    const bool is_numeral = text.find_first_not_of("0123456789+-.,eE ") == std::string_view::npos;
    return has_operator && !is_numeral ? R"(to compute it, write { "expr": )" + in_quotes(text) + " }" : "";
}

class ArgumentReader {
public:
    ArgumentReader(JsonRef field, const ParamDefinition* spec, TreeSchema& schema, Problems& problems)
        : field_(field), spec_(spec), schema_(schema), problems_(problems) {}

    [[nodiscard]] Argument as(Argument::Form form) const { return {form, field_, field_, spec_}; }

    [[nodiscard]] std::optional<Argument> binding() const {
        Validator& validator = schema_.validator();
        const Fields fields =
            validator.fields(field_, validator.definition("binding"), {"a binding"}, problems_);
        if (fields["key"] && fields["expr"]) {
            problems_.error(field_.location(), R"(a binding has "key" or "expr", not both)");
        } else if (fields["key"]) {
            return Argument{Argument::Form::Key, field_, fields["key"], spec_};
        } else if (fields["expr"]) {
            return Argument{Argument::Form::Expression, field_, fields["expr"], spec_};
        }
        return std::nullopt;
    }

    /// A binding where an expression makes no sense.
    [[nodiscard]] std::optional<Argument> key_binding(std::string_view what_it_is) const {
        if (field_.find("key") && !field_.find("expr")) {
            return binding();
        }
        problems_.error(field_.location(), in_quotes(field_.name()) + ' ' + std::string{what_it_is});
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Argument> literal(const ValueType& type) const {
        Argument argument = as(Argument::Form::Literal);
        argument.literal = read_literal(field_, type, in_quotes(field_.name()), problems_);
        return argument.literal ? std::optional{argument} : std::nullopt;
    }

    [[nodiscard]] std::optional<Argument> literal_or_binding(JsonRef bindable, const ValueType& type) const {
        if (is_binding(field_)) {
            return binding();
        }
        if (report_intended_binding(field_, type, problems_)) {
            return std::nullopt;
        }
        const bool fits =
            schema_.validator().check(field_, TreeSchema::literal_part(bindable), field_.name(), problems_);
        return fits ? literal(type) : std::nullopt;
    }

    [[nodiscard]] std::optional<Argument> declared(JsonRef params_schema) const {
        if (!spec_->choices.empty() && (spec_->form == ParamForm::Literal || !is_binding(field_))) {
            return one_of_choices();
        }
        const ValueType& type = *schema_.catalog().type_of(*spec_);
        switch (spec_->form) {
            case ParamForm::Value:
                return literal_or_binding(schema_.validator().field(params_schema, spec_->name), type);
            case ParamForm::Literal:
                return literal(type);
            case ParamForm::Output:
            case ParamForm::AnyOutput:
                return key_binding(R"(is an output, so it must be { "key": "NAME" })");
            case ParamForm::Condition:
                return as(Argument::Form::Expression);
            case ParamForm::KeyName:
                return as(Argument::Form::Key);
            case ParamForm::AnyValue:
            case ParamForm::AnyList:
                break;
        }
        return untyped();
    }

    [[nodiscard]] std::optional<Argument> untyped() const {
        return is_binding(field_) ? binding() : as(Argument::Form::Literal);
    }

private:
    [[nodiscard]] std::optional<Argument> one_of_choices() const {
        const std::vector<std::string_view> choices(spec_->choices.begin(), spec_->choices.end());
        if (field_.is_string() && std::ranges::count(choices, field_.text().view()) > 0) {
            return literal(builtin_type(ValueKind::String));
        }
        const std::string binding =
            spec_->form == ParamForm::Literal
                ? ""
                : ", or a binding of the type " + schema_.catalog().type_of(*spec_)->name;
        problems_.error(field_.location(), in_quotes(field_.name()) + " must be " + one_of(choices) +
                                               binding + did_you_mean(field_.text(), choices));
        return std::nullopt;
    }

    JsonRef field_;
    const ParamDefinition* spec_;
    TreeSchema& schema_;
    Problems& problems_;
};

}  // namespace

std::vector<Argument> read_arguments(JsonRef node, JsonRef params, const NodeType& type,
                                     const std::string& subject, TreeSchema& schema, Problems& problems) {
    std::vector<Argument> arguments;
    if (!params) {
        return arguments;
    }
    arguments.reserve(params.size());
    const JsonRef params_schema = schema.validator().field(schema.of(type), "params");
    const auto unless_misplaced = [&](std::string_view name) {
        return schema.is_stray(node.find(name), type) ? "" : "the param " + in_quotes(name);
    };
    const Subject owner{.name = subject, .member = "param", .describe_missing = unless_misplaced};
    for (const JsonRef field : schema.validator().fields(params, params_schema, owner, problems)) {
        const auto spec = std::ranges::find(type.params, field.name(), &ParamDefinition::name);
        const ArgumentReader reader{field, spec != type.params.end() ? &*spec : nullptr, schema, problems};
        std::optional<Argument> argument;
        if (spec != type.params.end()) {
            argument = reader.declared(params_schema);
        } else {
            argument = reader.untyped();
        }
        if (argument) {
            arguments.push_back(*std::move(argument));
        }
    }
    return arguments;
}

bool report_intended_binding(JsonRef field, const ValueType& type, Problems& problems) {
    if (type.id.kind == ValueKind::Custom && type.item_type == nullptr) {
        return false;
    }
    if (field.is_object() && field.size() == 1) {
        static constexpr std::array<std::string_view, 2> known{"key", "expr"};
        const JsonRef only = *field.begin();
        const auto nearest = only.name() == "expression" ? known[1] : nearest_name(only.name(), known);
        if (nearest) {
            problems.error(only.name_location(), "a binding has no field " + in_quotes(only.name()) +
                                                     "; did you mean " + in_quotes(*nearest) + '?');
        }
        return nearest.has_value();
    }
    const std::string advice =
        field.is_string() && type.id.kind != ValueKind::String ? binding_meant_by(field.text()) : "";
    if (!advice.empty()) {
        problems.error(field.location(), in_quotes(field.name()) + " must be " + with_article(type.name) +
                                             ", not text; " + advice);
    }
    return !advice.empty();
}

std::optional<Argument> read_tree_key(JsonRef tree, TreeSchema& schema, Problems& problems) {
    return ArgumentReader{tree, nullptr, schema, problems}.key_binding(
        R"(must be the path of a file, or { "key": "NAME" })");
}

std::optional<Argument> read_weight(JsonRef weight, TreeSchema& schema, Problems& problems) {
    return ArgumentReader{weight, nullptr, schema, problems}.literal_or_binding(
        schema.validator().definition("weight"), builtin_type(ValueKind::Float));
}

}  // namespace graft::detail
