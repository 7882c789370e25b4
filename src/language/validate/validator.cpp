#include "language/validate/validator.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/validate/flat_check.hpp"
#include "language/validate/mismatch.hpp"

namespace graft::detail {

namespace {

constexpr std::string_view definitions_prefix = "#/definitions/";

std::vector<std::string_view> field_names(JsonRef schema) {
    std::vector<std::string_view> names;
    for (const JsonRef field : schema.find("properties")) {
        names.push_back(field.name());
    }
    return names;
}

/// Reports a field that the schema lacks, and returns the known name that it probably is.
std::optional<std::string_view> report_stray(JsonRef field, JsonRef schema, const Subject& subject,
                                             Problems& problems) {
    const std::vector<std::string_view> known = field_names(schema);
    const std::string explanation =
        subject.explain_stray ? subject.explain_stray(field.name()) : std::string{};
    std::string advice = explanation.empty() ? suggest_or_list(field.name(), known) : "; " + explanation;
    if (advice.empty()) {
        advice = "; it has none";
    }
    problems.error(field.name_location(), subject.name + " has no " + std::string{subject.member} + ' ' +
                                              in_quotes(field.name()) + advice);
    return nearest_name(field.name(), known);
}

void report_missing(JsonRef object, std::string_view field, const Subject& subject, Problems& problems) {
    const std::string what = subject.describe_missing
                                 ? subject.describe_missing(field)
                                 : "the " + std::string{subject.member} + ' ' + in_quotes(field);
    if (!what.empty()) {
        problems.error(object.location(), subject.name + " needs " + what);
    }
}

}  // namespace

JsonRef Fields::operator[](std::string_view name) const {
    const auto found = std::ranges::find(fields_, name, &JsonRef::name);
    return found == fields_.end() ? JsonRef{} : *found;
}

const String& Fields::text(std::string_view name) const {
    return (*this)[name].text();
}

bool Fields::was_lost(std::string_view name) const {
    return std::ranges::find(lost_, name) != lost_.end();
}

/// What one value must be.
struct Validator::Rule {
    explicit Rule(JsonRef of)
        : schema(of), flat(of), items(of.find("items").find("$ref") ? JsonRef{} : of.find("items")) {}

    JsonRef schema;
    FlatCheck flat;
    /// Null if the items are objects, which the reader visits itself.
    JsonRef items;
};

/// What an object's fields must be.
struct Validator::Shape {
    explicit Shape(JsonRef schema) : required(schema.find("required")) {
        if (const JsonRef others = schema.find("additionalProperties")) {
            other_fields = others.is_object() ? others : JsonRef{};
            is_closed = !other_fields;
        }
        for (const JsonRef field : schema.find("properties")) {
            declared.emplace(field.name(), field);
        }
    }

    /// Null for a field that has no schema.
    [[nodiscard]] JsonRef schema_of(std::string_view name) const {
        const auto found = declared.find(name);
        return found != declared.end() ? found->second : other_fields;
    }

    HashMap<std::string_view, JsonRef> declared;
    JsonRef other_fields;
    bool is_closed = false;
    JsonRef required;
};

Validator::Validator(const Json& schema) : root_(Document::of(schema)) {}

Validator::~Validator() = default;

JsonRef Validator::definition(std::string_view name) const {
    return root().find("definitions").find(name);
}

JsonRef Validator::field(JsonRef object_schema, std::string_view name) const {
    return resolve(object_schema.find("properties").find(name));
}

JsonRef Validator::resolve(JsonRef schema) const {
    const JsonRef reference = schema.find("$ref");
    return reference ? definition(reference.text().view().substr(definitions_prefix.size())) : schema;
}

void Validator::forget_rules() {
    rules_ = decltype(rules_){};
    shapes_ = decltype(shapes_){};
}

const Validator::Rule& Validator::rule_for(JsonRef schema) {
    if (const auto known = rules_.find(schema.address()); known != rules_.end()) {
        return *known->second;
    }
    const AccountScope for_all_trees{Account::of_current_world()};
    // All references to a definition share its rule.
    const JsonRef resolved = resolve(schema);
    std::shared_ptr<const Rule>& shared = rules_[resolved.address()];
    if (!shared) {
        shared = make_accounted<const Rule>(resolved);
    }
    return *rules_.emplace(schema.address(), shared).first->second;
}

const Validator::Shape& Validator::shape_for(JsonRef schema) {
    if (const auto known = shapes_.find(schema.address()); known != shapes_.end()) {
        return *known->second;
    }
    const AccountScope for_all_trees{Account::of_current_world()};
    return *shapes_.emplace(schema.address(), make_accounted<const Shape>(schema)).first->second;
}

bool Validator::check(JsonRef value, JsonRef schema, std::string_view name, Problems& problems) {
    const Rule& rule = rule_for(schema);
    const auto report = [&](JsonRef culprit, const Rule& broken, std::string_view prefix) {
        problems.error(culprit.location(), std::string{prefix} + in_quotes(name) + ' ' +
                                               schema_mismatch(broken.schema.json(), culprit.surface()));
        return false;
    };
    if (!rule.flat.accepts(value)) {
        return report(value, rule, "");
    }
    bool fine = true;
    if (rule.items && value.is_array()) {
        const Rule& item_rule = rule_for(rule.items);
        for (const JsonRef item : value) {
            if (!problems.is_full() && !item_rule.flat.accepts(item)) {
                fine = report(item, item_rule, "each item of ");
            }
        }
    }
    return fine && !problems.is_full();
}

Fields Validator::fields(JsonRef object, JsonRef schema, const Subject& subject, Problems& problems) {
    Fields accepted;
    if (!object.is_object()) {
        problems.error(object.location(), subject.name + ' ' + mismatch("an object", object.surface()));
        return accepted;
    }
    const Shape& shape = shape_for(schema);
    accepted.reserve(object.size());
    for (const JsonRef field : object) {
        if (problems.is_full()) {
            return accepted;
        }
        const JsonRef rule = shape.schema_of(field.name());
        if (!rule && shape.is_closed) {
            accepted.add_lost(report_stray(field, schema, subject, problems).value_or(""));
        } else if (!rule || check(field, rule, field.name(), problems)) {
            accepted.add(field);
        } else {
            accepted.add_lost(field.name());
        }
    }
    for (const JsonRef required : shape.required) {
        if (const std::string_view name = required.text(); !object.find(name) && !accepted.was_lost(name)) {
            report_missing(object, name, subject, problems);
        }
    }
    return accepted;
}

}  // namespace graft::detail
