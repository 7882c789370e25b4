#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/registry.hpp>

#include "studio/debug/wire.hpp"
#include "studio/http/json_text.hpp"

namespace graft::debug {

namespace {

using nlohmann::json;

/// Leaves out what is false or empty.
void put(json& object, const char* name, json value) {
    const bool is_blank = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
    if (!is_blank && value != false) {
        object[name] = std::move(value);
    }
}

json index_json(NodeIndex index) {
    return index == no_node ? json{} : json(index);
}

json argument_json(const OutlineArgument& argument) {
    json out{{"name", argument.name()}, {"text", argument.text()}};
    put(out, "bound", argument.is_key() || argument.is_expression());
    return out;
}

json seconds_json(std::optional<Time> time) {
    return time ? json(to_seconds(*time)) : json{};
}

json transition_json(const OutlineTransition& transition) {
    const std::optional<Status> finish = transition.finish();
    json out{{"line", transition.location().line}};
    put(out, "to", index_json(transition.target()));
    put(out, "finish", finish ? to_string(*finish) : "");
    put(out, "back", transition.goes_back());
    put(out, "force", transition.is_forced());
    put(out, "do", index_json(transition.action()));
    put(out, "for", seconds_json(transition.held_for()));
    put(out, "except", transition.except());
    put(out, "event", transition.event());
    put(out, "on", transition.on());
    put(out, "after", seconds_json(transition.after()));
    put(out, "when", transition.when_expression());
    put(out, "predicate", index_json(transition.when_predicate()));
    put(out, "comment", transition.comment());
    return out;
}

std::string_view kind_name(const OutlineNode& node) {
    if (node.is_machine()) {
        return "machine";
    }
    return node.is_state() ? "state" : to_string(node.kind());
}

json node_json(const OutlineNode& node) {
    const Location& location = node.location();
    json out{{"type", node.type()},
             {"kind", kind_name(node)},
             {"file", location.file},
             {"line", location.line},
             {"column", location.column}};
    put(out, "parent", index_json(node.parent()));
    put(out, "builtin", node.is_builtin());
    put(out, "id", node.id());
    put(out, "label", node.label());
    put(out, "comment", node.comment());
    put(out, "abort", node.abort() == "none" ? "" : node.abort());
    put(out, "predicate", node.is_predicate());
    put(out, "guard", node.guard_length() > 0 ? json(node.guard_length()) : json{});
    put(out, "subtree", node.subtree());
    put(out, "subtreeKey", node.subtree_key());
    put(out, "force", node.is_forced());
    put(out, "onStart", node.runs_on_start());
    put(out, "interval", node.interval() > Time{} ? json(to_seconds(node.interval())) : json{});
    put(out, "final", node.is_final());
    put(out, "weight", node.weight() != nullptr ? argument_json(*node.weight()) : json{});
    for (const OutlineArgument& param : node.params()) {
        out["params"].push_back(argument_json(param));
    }
    for (const OutlineTransition& transition : node.transitions()) {
        out["transitions"].push_back(transition_json(transition));
    }
    return out;
}

json type_json(const OutlineNode& node) {
    json out{{"traits", http::read_json(node.traits().to_json())}};
    for (const OutlineArgument& param : node.defaults()) {
        out["defaults"].push_back(argument_json(param));
    }
    return out;
}

json scope_json(const OutlineScope& scope) {
    constexpr std::array kinds{"node", "tree", "global", "shared"};
    json out{{"kind", kinds.at(static_cast<std::size_t>(scope.kind()))}, {"keys", json::array()}};
    put(out, "owner", index_json(scope.owner()));
    for (const OutlineKey& key : scope.keys()) {
        json& entry = out["keys"].emplace_back(json{{"name", key.name()}, {"type", key.type()}});
        put(entry, "alias", key.alias_of());
    }
    return out;
}

}  // namespace

json tree_json(const TreeVersion& tree) {
    json out{{"number", tree.number},
             {"path", tree.outline.path()},
             {"nodes", json::array()},
             {"scopes", json::array()},
             {"descriptions", json::object()}};
    // A service and a node may have one name, so a name does not tell types apart.
    std::map<const NodeTraits*, std::size_t> types;
    for (const OutlineNode& node : tree.outline.nodes()) {
        const auto [type, is_new] = types.emplace(&node.traits(), types.size());
        if (is_new) {
            out["types"].push_back(type_json(node));
        }
        out["nodes"].emplace_back(node_json(node))["typeIndex"] = type->second;
        out["descriptions"].emplace(node.type(), node.description());
    }
    for (const OutlineScope& scope : tree.outline.scopes()) {
        out["scopes"].push_back(scope_json(scope));
    }
    for (const OutlineEvent& event : tree.outline.events()) {
        json& entry = out["events"].emplace_back(json{{"name", event.name()}, {"fields", json::array()}});
        for (const OutlineKey& field : event.fields()) {
            entry["fields"].push_back({{"name", field.name()}, {"type", field.type()}});
        }
    }
    for (const NodeIndex index : tree.kept) {
        out["kept"].push_back(index_json(index));
    }
    return out;
}

json builtin_traits_json() {
    json out = json::array();
    const Registry<> builtins;
    for (const NodeDefinition* type : builtins.definitions()) {
        out.push_back({{"name", type->name},
                       {"kind", to_string(type->kind)},
                       {"traits", http::read_json(type->traits.to_json())}});
    }
    return out;
}

}  // namespace graft::debug
