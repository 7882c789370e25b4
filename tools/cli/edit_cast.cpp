#include "edit_cast.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace graft::cli {

namespace {

using detail::Json;

/// An action with the longer script takes a second.
constexpr std::size_t ticks_before_success = 9;

/// Whether only a condition makes sense at that place: at the start of a guard, or as a transition's `when`.
bool stands_as_test(const Outline& tree, NodeIndex index) {
    if (tree[index].parent() == no_node || !tree[index].is_predicate()) {
        return false;
    }
    const OutlineNode& parent = tree[tree[index].parent()];
    const bool opens_guard =
        parent.abort() != "none" && parent.children().size() > 1 && parent.children().front() == index;
    return opens_guard || parent.is_machine() ||
           (parent.kind() == NodeKind::Decorator && stands_as_test(tree, tree[index].parent()));
}

/// No graft.nodes.json says what the leaf is, so the page's note on it, or else its place, must.
bool seems_a_condition(const Outline& tree, NodeIndex index) {
    const Json note = detail::from_text(tree[index].editor());
    return note.contains("kind") ? note["kind"] == "condition" : stands_as_test(tree, index);
}

}  // namespace

void Cast::add(const std::string& type, const std::string& kind, bool is_instant) {
    static const Json first_scripts{{"condition", false},
                                    {"action", "running"},
                                    {"service", Json::object()},
                                    {"decorator", true},
                                    {"composite", 1}};
    for (const auto& [field, types] : scripts_.items()) {
        if ((field == "services") == (kind == "service")) {
            types.erase(type);
        }
    }
    scripts_[kind + 's'][type] = kind == "action" && is_instant ? Json("success") : first_scripts.at(kind);
}

void Cast::add_types_of(const Outline& tree, const Compiler& compiler) {
    // By name, and by whether it is a service, this says whether an unlisted leaf seems to be a condition.
    std::map<std::pair<std::string, bool>, bool> used;
    bool takes_any_tree = false;
    for (NodeIndex index = 0; index < tree.nodes().size(); ++index) {
        const OutlineNode& node = tree[index];
        takes_any_tree = takes_any_tree || !node.subtree_key().empty();
        if (!node.is_builtin()) {
            used[{node.type(), node.kind() == NodeKind::Service}] |= seems_a_condition(tree, index);
            most_children_ = std::max(most_children_, node.children().size());
        }
    }
    const Json vocabulary = detail::from_text(compiler.vocabulary_json());
    for (const Json& type : vocabulary.at("nodes")) {
        const bool is_used = used.erase({type.at("name"), type.at("kind") == "service"}) > 0;
        if (type.at("builtin") == false && (is_used || takes_any_tree)) {
            add(type.at("name"), type.at("kind"), type.value("instant", false));
        }
    }
    for (const auto& [type, is_condition] : used) {
        const char* const leaf = is_condition ? "condition" : "action";
        if (vocabulary.at("lists_game_types") == false) {
            add(type.first, type.second ? "service" : leaf, false);
        }
    }
}

Json Cast::opening(const std::string& tree) const {
    Json scenario = scripts_;
    scenario["tree"] = tree;
    return scenario;
}

Json Cast::alternatives() const {
    Json slowly(ticks_before_success, "running");
    slowly.push_back("success");
    Json steps(most_children_, Json::object());
    for (const auto& [field, types] : scripts_.items()) {
        for (const auto& [type, script] : types.items()) {
            if (script == "running") {
                steps[0][field][type] = slowly;
            }
            for (std::size_t child = 1; field == "composites" && child <= most_children_; ++child) {
                steps[child - 1][field][type] = child;
            }
        }
    }
    return steps;
}

}  // namespace graft::cli
