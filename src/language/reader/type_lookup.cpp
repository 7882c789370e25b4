#include "language/reader/type_lookup.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/validate/mismatch.hpp"

namespace graft::detail {

namespace {

bool can_be_assumed(JsonRef node, const std::string& name, const Catalog& catalog) {
    const auto differs_in_case = [&](const auto& entry) { return equal_ignoring_case(entry.first, name); };
    return catalog.assumes_unknown_types && !name.empty() && !node.find("children") && !node.find("child") &&
           !node.find("states") && !node.find("tree") &&
           std::ranges::none_of(catalog.nodes(), differs_in_case);
}

std::string explain_unknown(const std::string& name, bool is_service, const Catalog& catalog) {
    if (const NodeType* other = is_service ? catalog.find_node(name) : catalog.find_service(name)) {
        return in_quotes(name) + " is " + with_article(to_string(other->kind)) +
               (is_service ? ", not a service" : R"(; list it in a node's "services")");
    }
    std::string advice = did_you_mean(name, names_of(is_service ? catalog.services() : catalog.nodes()));
    if (advice.empty()) {
        advice = "; " + std::string{catalog.advice_for_unknown_types};
    }
    return (is_service ? "unknown service " : "unknown node type ") + in_quotes(name) + advice;
}

void report_no_type(JsonRef node, const std::string& what, Problems& problems) {
    if (node.name() == "when" && (node.find("expr") || node.find("key"))) {
        problems.error(node.location(),
                       R"("when" takes an expression as plain text, like "when": "ammo > 0")");
        return;
    }
    static constexpr std::array<std::string_view, 1> wanted{"type"};
    for (const JsonRef field : node) {
        if (const std::string advice = did_you_mean(field.name(), wanted); !advice.empty()) {
            std::string message = what + " has no field " + in_quotes(field.name());
            problems.error(field.name_location(), message += advice);
            return;
        }
    }
    problems.error(node.location(), what + R"( needs the field "type")");
}

std::string explain_stray_in_node(std::string_view field, const NodeType& type) {
    if (type.find_param(field) != nullptr) {
        return R"(it is a param, so move it inside "params": { ... })";
    }
    if (field == "abort" && type.structure != Structure::Machine) {
        return "only the built-in composites, and types whose traits say so, have one";
    }
    if (field == "force") {
        return "only a transition, or a sequence with a guard, has one";
    }
    if (field != "child" && field != "children") {
        static constexpr std::array<std::string_view, 10> common{
            "params", "id",      "weight",   "services", "blackboard",
            "jitter", "comment", "disabled", "interval", "silence"};
        const bool may_be_param = type.accepts_any_params && !nearest_name(field, common);
        return may_be_param ? R"(a param goes inside "params": { ... })" : "";
    }
    if (type.structure == Structure::SubTree || type.structure == Structure::Machine) {
        return type.structure == Structure::SubTree ? R"(it runs the file named by "tree")"
                                                    : R"(its nodes go inside its "states")";
    }
    if (type.kind == NodeKind::Decorator) {
        return R"(a decorator has one node, under "child")";
    }
    return type.kind == NodeKind::Composite ? R"(a composite has a list, under "children")"
                                            : with_article(to_string(type.kind)) + " has no nodes below it";
}

std::string describe_missing(std::string_view field, JsonRef node, const NodeType& type,
                             const TreeSchema& schema) {
    if (field != "params") {
        const bool has_the_other =
            (field == "child" && node.find("children")) || (field == "children" && node.find("child"));
        return has_the_other ? "" : "the field " + in_quotes(field);
    }
    std::string names;
    for (const ParamDefinition& param : type.params) {
        if (is_required(param) && !schema.is_stray(node.find(param.name), type)) {
            names += (names.empty() ? "" : " and ") + in_quotes(param.name);
        }
    }
    return names.empty() ? "" : R"("params" with )" + names;
}

}  // namespace

const NodeType* look_up_type(JsonRef node, bool is_service, const Catalog& catalog, Problems& problems) {
    const std::string what = is_service ? "a service" : "a node";
    const JsonRef name = node.find("type");
    if (!node.is_object()) {
        problems.error(node.location(),
                       what + ' ' + mismatch(R"(an object like { "type": "NAME" })", node.surface()));
    } else if (!name) {
        report_no_type(node, what, problems);
    } else if (!name.is_string()) {
        problems.error(name.location(), R"("type" )" + mismatch("text", name.surface()));
    } else if (const NodeType* type =
                   is_service ? catalog.find_service(name.text()) : catalog.find_node(name.text())) {
        return type;
    } else if (can_be_assumed(node, name.text(), catalog)) {
        return is_service ? &assumed_service() : &assumed_leaf();
    } else {
        problems.error(name.location(), explain_unknown(name.text(), is_service, catalog));
    }
    return nullptr;
}

Subject subject_of(const SourceNode& node, const TreeSchema& schema) {
    return {
        .name = in_quotes(node.json.find("type").text()),
        .explain_stray = [&](std::string_view field) { return explain_stray_in_node(field, *node.type); },
        .describe_missing =
            [&](std::string_view field) { return describe_missing(field, node.json, *node.type, schema); }};
}

}  // namespace graft::detail
