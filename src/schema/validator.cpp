#include "schema/validator.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "schema/flat_check.hpp"
#include "schema/mismatch.hpp"

namespace graft::detail {

namespace {

constexpr std::string_view definitions_prefix = "#/definitions/";

/// The keywords that look at one value alone.
Json flatten(const Json& schema) {
    Json flat = Json::object();
    for (const char* keyword : {"type", "enum", "minimum", "maximum", "minLength", "minItems", "maxItems"}) {
        if (schema.contains(keyword)) {
            flat[keyword] = schema[keyword];
        }
    }
    return flat;
}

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

std::string Fields::text(std::string_view name) const {
    const JsonRef field = (*this)[name];
    return field ? field.text() : std::string{};
}

bool Fields::was_lost(std::string_view name) const {
    return std::ranges::find(lost_, name) != lost_.end();
}

struct Validator::Rule {
    explicit Rule(const Json& schema) : flat(flatten(schema)), verdict(flat) {
        if (schema.contains("items") && !schema["items"].contains("$ref")) {
            items = &schema["items"];
        }
    }

    Json flat;
    FlatCheck verdict;
    /// Null if the items are objects, which the reader visits itself.
    const Json* items = nullptr;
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
    auto& rule = rules_[&schema];
    if (!rule) {
        rule = std::make_unique<const Rule>(resolve(schema));
    }
    return *rule;
}

bool Validator::check(JsonRef value, const Json& schema, std::string_view name, Problems& problems) {
    const Rule& rule = rule_for(schema);
    const auto report = [&](JsonRef culprit, const Rule& broken, std::string_view prefix) {
        problems.error(culprit.location(), std::string{prefix} + in_quotes(name) + ' ' +
                                               schema_mismatch(broken.flat, culprit.json()));
        return false;
    };
    if (!rule.verdict.accepts(value.json())) {
        return report(value, rule, "");
    }
    bool fine = true;
    if (rule.items != nullptr && value.is_array()) {
        const Rule& item_rule = rule_for(*rule.items);
        for (const JsonRef item : value) {
            if (!problems.is_full() && !item_rule.verdict.accepts(item.json())) {
                fine = report(item, item_rule, "each item of ");
            }
        }
    }
    return fine && !problems.is_full();
}

Fields Validator::fields(JsonRef object, const Json& schema, const Subject& subject, Problems& problems) {
    Fields accepted;
    if (!object.is_object()) {
        problems.error(object.location(), subject.name + ' ' + mismatch("an object", object.json()));
        return accepted;
    }
    const auto declared = schema.find("properties");
    const auto others = schema.find("additionalProperties");
    for (const JsonRef field : object) {
        if (problems.is_full()) {
            break;
        }
        const Json* rule = others != schema.end() && others->is_object() ? &*others : nullptr;
        if (declared != schema.end()) {
            const auto found = declared->find(field.name());
            rule = found != declared->end() ? &*found : rule;
        }
        if (rule == nullptr && others != schema.end()) {
            accepted.add_lost(report_stray(field, schema, subject, problems).value_or(""));
        } else if (rule == nullptr || check(field, *rule, field.name(), problems)) {
            accepted.add(field);
        } else {
            accepted.add_lost(field.name());
        }
    }
    if (const auto required = schema.find("required"); required != schema.end()) {
        for (const Json& entry : *required) {
            const auto& name = entry.get_ref<const std::string&>();
            if (!object.json().contains(name) && !accepted.was_lost(name)) {
                report_missing(object, name, subject, problems);
            }
        }
    }
    return accepted;
}

bool check_format(JsonRef file, Problems& problems) {
    const JsonRef format = file.find("format");
    if (format.is_number() && format.number() >= 2) {
        problems.error(format.location(),
                       "format " + to_text(format.json()) +
                           " is too new: this release of Graft reads format 1; update Graft");
        return false;
    }
    return true;
}

}  // namespace graft::detail
