#include "language/schema/validator.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/schema/flat_check.hpp"
#include "language/schema/mismatch.hpp"

namespace graft::detail {

namespace {

constexpr std::string_view definitions_prefix = "#/definitions/";

std::vector<std::string_view> field_names(const Json& schema) {
    std::vector<std::string_view> names;
    if (schema.contains("properties")) {
        for (const auto& [name, field] : schema["properties"].get_ref<const Json::object_t&>()) {
            names.emplace_back(name);
        }
    }
    return names;
}

/// Reports a field that the schema lacks, and returns the known name that it probably is.
std::optional<std::string_view> report_stray(JsonRef field, const Json& schema, const Subject& subject,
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

const std::string& Fields::text(std::string_view name) const {
    return (*this)[name].text();
}

bool Fields::was_lost(std::string_view name) const {
    return std::ranges::find(lost_, name) != lost_.end();
}

/// What one value must be.
struct Validator::Rule {
    explicit Rule(const Json& of) : schema(of), flat(of) {
        if (schema.contains("items") && !schema["items"].contains("$ref")) {
            items = &schema["items"];
        }
    }

    const Json& schema;
    FlatCheck flat;
    /// Null if the items are objects, which the reader visits itself.
    const Json* items = nullptr;
};

/// What an object's fields must be.
struct Validator::Shape {
    explicit Shape(const Json& schema) {
        if (const auto others = schema.find("additionalProperties"); others != schema.end()) {
            other_fields = others->is_object() ? &*others : nullptr;
            is_closed = other_fields == nullptr;
        }
        for (const std::string_view name : field_names(schema)) {
            declared.emplace(name, &schema["properties"][name]);
        }
        if (const auto names = schema.find("required"); names != schema.end()) {
            for (const Json& name : *names) {
                required.emplace_back(name.get_ref<const std::string&>());
            }
        }
    }

    /// Null for a field that has no schema.
    [[nodiscard]] const Json* schema_of(std::string_view name) const {
        const auto found = declared.find(name);
        return found != declared.end() ? found->second : other_fields;
    }

    std::unordered_map<std::string_view, const Json*> declared;
    const Json* other_fields = nullptr;
    bool is_closed = false;
    std::vector<std::string_view> required;
};

Validator::Validator(Json schema) : root_(std::make_unique<const Json>(std::move(schema))) {}

Validator::~Validator() = default;

const Json& Validator::definition(std::string_view name) const {
    return root_->at("definitions").at(std::string{name});
}

const Json& Validator::field(const Json& object_schema, std::string_view name) const {
    return resolve(object_schema.at("properties").at(std::string{name}));
}

const Json& Validator::resolve(const Json& schema) const {
    const auto reference = schema.find("$ref");
    if (reference == schema.end()) {
        return schema;  // NOLINT(bugprone-return-const-ref-from-parameter): it is a part of root().
    }
    return definition(
        std::string_view{reference->get_ref<const std::string&>()}.substr(definitions_prefix.size()));
}

const Validator::Rule& Validator::rule_for(const Json& schema) {
    std::shared_ptr<Rule>& rule = rules_[&schema];
    if (!rule) {
        // All references to a definition share its rule.
        const Json& resolved = resolve(schema);
        std::shared_ptr<Rule>& shared = rules_[&resolved];
        if (!shared) {
            shared = std::make_shared<Rule>(resolved);
        }
        rule = shared;
    }
    return *rule;
}

const Validator::Shape& Validator::shape_for(const Json& schema) {
    auto& shape = shapes_[&schema];
    if (!shape) {
        shape = std::make_unique<const Shape>(schema);
    }
    return *shape;
}

bool Validator::check(JsonRef value, const Json& schema, std::string_view name, Problems& problems) {
    const Rule& rule = rule_for(schema);
    const auto report = [&](JsonRef culprit, const Rule& broken, std::string_view prefix) {
        problems.error(culprit.location(), std::string{prefix} + in_quotes(name) + ' ' +
                                               schema_mismatch(broken.schema, culprit.surface()));
        return false;
    };
    if (!rule.flat.accepts(value)) {
        return report(value, rule, "");
    }
    bool fine = true;
    if (rule.items != nullptr && value.is_array()) {
        const Rule& item_rule = rule_for(*rule.items);
        for (const JsonRef item : value) {
            if (!problems.is_full() && !item_rule.flat.accepts(item)) {
                fine = report(item, item_rule, "each item of ");
            }
        }
    }
    return fine && !problems.is_full();
}

Fields Validator::fields(JsonRef object, const Json& schema, const Subject& subject, Problems& problems) {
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
        const Json* rule = shape.schema_of(field.name());
        if (rule == nullptr && shape.is_closed) {
            accepted.add_lost(report_stray(field, schema, subject, problems).value_or(""));
        } else if (rule == nullptr || check(field, *rule, field.name(), problems)) {
            accepted.add(field);
        } else {
            accepted.add_lost(field.name());
        }
    }
    for (const std::string_view name : shape.required) {
        if (!object.find(name) && !accepted.was_lost(name)) {
            report_missing(object, name, subject, problems);
        }
    }
    return accepted;
}

}  // namespace graft::detail
