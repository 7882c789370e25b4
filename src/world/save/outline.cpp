#include "world/save/outline.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "engine/compile/layout.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

/// A state stands between a machine and its nodes, and a service below its node.
constexpr std::size_t deepest_outline = (2 * limits::node_depth) + 1;

void write_node(const Node& node, std::size_t file, Packer& list) {
    list.open_map();
    list.field("type", node.type->name);
    list.field("kind", to_string(node.type->kind));
    list.field("hash", node.identity.fingerprint);
    list.open_list("at");
    list.add(file);
    list.add(node.line);
    list.add(node.column);
    list.close();
    for (const auto& [name, text] : {std::pair{"id", &node.identity.id},
                                     {"label", &node.identity.label},
                                     {"tree", &node.identity.subtree},
                                     {"mounted", &node.mounted}}) {
        if (!text->empty()) {
            list.field(name, *text);
        }
    }
    for (const auto& [name, flag] : {std::pair{"builtin", node.type->origin == Origin::Builtin},
                                     {"flow", node.is_flow()},
                                     {"keyed", node.site != nullptr},
                                     {"guard", node.guard_length > 0}}) {
        if (flag) {
            list.field(name, true);
        }
    }
    if (node.identity.settings && !node.identity.settings->empty()) {
        list.field("settings", *node.identity.settings);
    }
    if (node.parent != no_node) {
        list.field("parent", node.parent);
    }
    list.close();
}

void write_key(const KeySlot& key, const KeyScope& scope, Packer& list) {
    list.open_map();
    write_declaration(key, list);
    list.field("of_file", scope.kind == ScopeKind::File);
    if (scope.owner != no_node) {
        list.field("node", scope.owner);
    }
    list.close();
}

}  // namespace

void write_declaration(const KeySlot& key, Packer& map) {
    map.field("name", key.name);
    map.field("type", key.ref.type->name);
    map.field("default", *key.ref.type, key.initial.data());
    if (!key.former_names.empty()) {
        map.field("was", key.former_names);
    }
}

KeySlot read_declaration(SavedValue saved, const Catalog& catalog) {
    KeySlot key;
    key.name = saved.at("name").text();
    for (const SavedValue name : saved.find("was").items()) {
        key.former_names.emplace_back(name.text());
    }
    const Json& initial = saved.at("default").json();
    if (const ValueType* type = catalog.find_value_type(saved.at("type").text())) {
        key.initial = Value{*type};
        if (value_from_json(*type, initial, key.initial.data(), {.refuse_unknown_fields = false})) {
            key.initial = Value{*type};
        }
    }
    return key;
}

void write_outline(const Program& program, Packer& map) {
    map.field("has_settings", true);
    std::map<const String*, std::size_t> file_indexes;
    map.open_list("files");
    for (const String& file : program.files) {
        file_indexes.emplace(&file, file_indexes.size());
        map.add(file);
    }
    map.close();

    map.open_list("nodes");
    for (const Node& node : program.nodes) {
        write_node(node, file_indexes.at(node.file), map);
    }
    map.close();

    map.open_list("keys");
    for (const KeySlot& key : program.keys.slots) {
        if (!key.global) {
            write_key(key, program.keys.scopes[key.scope], map);
        }
    }
    map.close();
}

Skeleton::Skeleton(SavedValue outline, const Program& current, const Catalog& catalog,
                   std::size_t entity_size)
    : catalog_(catalog) {
    Verdict& verdict = outline.verdict();
    begin_layout(program_, entity_size);
    std::vector<NodeIndex> ancestors;
    for (const SavedValue node : outline.at("nodes").items()) {
        add_node(node, outline.at("files"), ancestors);
    }
    if (!outline.find("has_settings").flag()) {
        upgrade_hashes(current);
    }
    for (const SavedValue key : outline.at("keys").items()) {
        add_key(key);
    }
    if (verdict.require(!program_.nodes.empty(), "a tree")) {
        verdict.require(finish_layout(program_), "a tree's size");
    }
}

const NodeType& Skeleton::type_of(SavedValue saved) {
    const std::string& name = saved.at("type").text();
    const std::string& kind = saved.at("kind").text();
    const Origin origin = saved.find("builtin").flag() ? Origin::Builtin : Origin::Game;
    const NodeType* type = kind == "service" ? catalog_.find_service(name) : catalog_.find_node(name);
    if (origin == Origin::Builtin && name == catalog_.state_type().name) {
        type = &catalog_.state_type();
    } else if (saved.find("keyed").flag()) {
        type = &catalog_.keyed_subtree_type();
    }
    if (type != nullptr && type->origin == origin && to_string(type->kind) == kind) {
        return *type;
    }
    NodeType& stand_in = stand_ins_.emplace_back();
    stand_in.name = name;
    stand_in.origin = origin;
    stand_in.kind = kind_named(kind);
    stand_in.structure = saved.find("flow").flag() ? Structure::Flow : Structure::Hooks;
    return stand_in;
}

void Skeleton::add_node(SavedValue saved, SavedValue files, std::vector<NodeIndex>& ancestors) {
    const auto index = static_cast<NodeIndex>(program_.nodes.size());
    Node& node = program_.nodes.emplace_back();
    node.type = &type_of(saved);
    node.identity = {saved.find("id").text(), saved.find("label").text(), saved.find("tree").text(),
                     saved.at("hash").number()};
    node.mounted = saved.find("mounted").text();
    auto& settings = node.identity.settings.emplace();
    for (const SavedValue setting : saved.find("settings").items()) {
        settings.push_back(static_cast<std::uint32_t>(setting.number()));
    }
    const auto part_of_place = [place = saved.at("at")](std::size_t rank, std::size_t limit,
                                                        const char* what) {
        return place.item(rank).index_below(limit, what).value_or(0);
    };
    node.file =
        &*program_.files.emplace(files.item(part_of_place(0, files.json().size(), "a file")).text()).first;
    node.line = static_cast<int>(part_of_place(1, 2 * limits::file_bytes, "a line"));
    node.column = static_cast<int>(part_of_place(2, 2 * limits::file_bytes, "a column"));
    node.guard_length = saved.find("guard").flag() ? 1 : 0;
    node.end = index + 1;
    if (index > 0) {
        node.parent = saved.at("parent").index_below(index, "a node's parent").value_or(0);
        adopt(index, ancestors, saved.verdict());
    }
    ancestors.push_back(index);
}

void Skeleton::adopt(NodeIndex index, std::vector<NodeIndex>& ancestors, Verdict& verdict) {
    Node& node = program_.nodes[index];
    while (!ancestors.empty() && ancestors.back() != node.parent) {
        ancestors.pop_back();
    }
    if (!verdict.require(!ancestors.empty() && ancestors.size() <= deepest_outline, "a node's place")) {
        return;
    }
    for (const NodeIndex ancestor : ancestors) {
        program_.nodes[ancestor].end = node.end;
    }
    Node& parent = program_.nodes[node.parent];
    verdict.require(parent.type->kind != NodeKind::Service, "a node's parent");
    // Without its label, a state's running `child` could pair with an `exit`, which shares its room.
    verdict.require(!parent.is_state() || !node.identity.label.empty(), "a node's place");
    auto& siblings = node.type->kind == NodeKind::Service ? parent.services : parent.children;
    node.rank = static_cast<std::uint32_t>(siblings.size());
    siblings.push_back(index);
}

/// Release 1.0 saved no settings, and its hashes cover notes. A node that the tree still has tells both.
void Skeleton::upgrade_hashes(const Program& current) {
    std::unordered_map<std::uint64_t, const NodeIdentity*> known;
    for (const Node& node : current.nodes) {
        known.emplace(node.identity.fingerprint_with_notes, &node.identity);
        known.emplace(node.identity.fingerprint, &node.identity);
    }
    for (Node& node : program_.nodes) {
        if (const auto same = known.find(node.identity.fingerprint); same != known.end()) {
            node.identity.fingerprint = same->second->fingerprint;
            node.identity.settings = same->second->settings;
        } else {
            node.identity.settings.reset();
        }
    }
}

void Skeleton::add_key(SavedValue saved) {
    // A scope for each key will do: a migration asks only who owns it.
    const auto scope_index = static_cast<ScopeIndex>(program_.keys.scopes.size());
    KeyScope& scope = program_.keys.scopes.emplace_back();
    scope.kind = saved.at("of_file").flag() ? ScopeKind::File : ScopeKind::Node;
    if (const SavedValue owner = saved.find("node")) {
        scope.owner = owner.index_below(program_.nodes.size(), "a key's node").value_or(no_node);
    }

    KeySlot key = read_declaration(saved, catalog_);
    keys_.push_back({nullptr, saved, scope_index});
    if (key.initial) {
        key.scope = scope_index;
        key.ref = placer_.place(key.initial.type());
        keys_.back().slot = &program_.keys.slots.emplace_back(std::move(key));
    }
}

}  // namespace graft::detail
