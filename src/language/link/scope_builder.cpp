#include "language/link/scope_builder.hpp"

#include <algorithm>

#include <graft/detail/name_hash.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/reader/argument_reader.hpp"
#include "language/reader/key_reader.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

void report_stray_param(const Argument& param, const SourceTree& file, Problems& problems) {
    std::vector<std::string_view> known;
    known.reserve(file.blackboard.size());
    for (const KeyDeclaration& key : file.blackboard) {
        known.push_back(key.field.name());
    }
    problems.error(param.field.name_location(), "the subtree " + in_quotes(file.document->path()) +
                                                    " has no key " + in_quotes(param.field.name()) +
                                                    R"( in its "blackboard")" +
                                                    suggest_or_list(param.field.name(), known));
}

}  // namespace

ScopeIndex ScopeBuilder::open_scope(ScopeKind kind, NodeIndex owner, ScopeIndex outer) {
    Vector<KeyScope>& scopes = tree_.keys.scopes;
    const auto index = static_cast<ScopeIndex>(scopes.size());
    scopes.push_back({kind, owner, outer, kind == ScopeKind::Node ? scopes[outer].file : index, {}});
    return index;
}

ScopeIndex ScopeBuilder::close_scope(ScopeIndex scope) {
    std::ranges::sort(tree_.keys.scopes[scope].entries, {}, &KeyScope::Entry::hash);
    return scope;
}

void ScopeBuilder::add_entry(ScopeIndex scope, std::string_view name, const KeySlot& slot) {
    tree_.keys.scopes[scope].entries.push_back({name_hash(name), std::string{name}, &slot});
}

const KeySlot& ScopeBuilder::add_key(ScopeIndex scope, const KeyDeclaration& key, const Value& initial) {
    KeySlot& slot = tree_.keys.slots.emplace_back();
    slot.name = key.field.name();
    slot.former_names = read_former_names(key.field.find("was"));
    slot.initial = initial;
    slot.scope = scope;
    if (initial) {
        slot.ref = placer_.place(initial.type());
    }
    add_entry(scope, slot.name, slot);
    return slot;
}

ScopeIndex ScopeBuilder::add_node_scope(const std::vector<KeyDeclaration>& keys, NodeIndex owner,
                                        ScopeIndex outer) {
    if (keys.empty()) {
        return outer;
    }
    const ScopeIndex scope = open_scope(ScopeKind::Node, owner, outer);
    for (const KeyDeclaration& key : keys) {
        add_key(scope, key, key.initial);
    }
    return close_scope(scope);
}

KeySlot& ScopeBuilder::add_private_key(NodeIndex owner, const std::string& name, const ValueType& type) {
    KeySlot& slot = tree_.keys.slots.emplace_back();
    slot.name = '#' + name;
    slot.initial = Value{type};
    slot.scope = open_scope(ScopeKind::Node, owner, tree_.nodes[owner].scope);
    slot.ref = placer_.place(type);
    return slot;
}

ScopeIndex ScopeBuilder::add_world_scope(ScopeKind kind, const std::vector<KeyDeclaration>& keys,
                                         ScopeIndex outer) {
    if (keys.empty()) {
        return outer;
    }
    const ScopeIndex scope = open_scope(kind, no_node, outer);
    for (const KeyDeclaration& key : keys) {
        add_entry(scope, key.field.name(),
                  tree_.keys.slots.emplace_back(globals_.declare(key, kind == ScopeKind::Shared)));
    }
    return close_scope(scope);
}

ScopeIndex ScopeBuilder::globals_of(const SourceTree& file) {
    const auto [known, is_new] = global_scopes_.try_emplace(&file, no_scope);
    if (is_new) {
        known->second = add_world_scope(ScopeKind::Shared, file.shared,
                                        add_world_scope(ScopeKind::Globals, file.globals, no_scope));
        tree_.uses_group = tree_.uses_group || !file.shared.empty();
    }
    return known->second;
}

ScopeIndex ScopeBuilder::add_top_scope(const SourceTree& file) {
    const ScopeIndex scope = open_scope(ScopeKind::File, no_node, globals_of(file));
    for (const KeyDeclaration& key : file.blackboard) {
        add_key(scope, key, key.initial);
    }
    return close_scope(scope);
}

ScopeIndex ScopeBuilder::add_subtree_scope(const SourceTree& file, NodeIndex owner,
                                           const std::vector<Argument>& params, Binder& caller) {
    std::map<std::string_view, const Argument*> unused;
    for (const Argument& param : params) {
        unused.emplace(param.field.name(), &param);
    }
    const ScopeIndex scope = open_scope(ScopeKind::File, owner, globals_of(file));
    std::vector<std::string_view> keys_without_params;
    Vector<SubtreeArgument>& arguments = tree_.nodes[owner].arguments;
    for (const KeyDeclaration& key : file.blackboard) {
        const std::string_view name = key.field.name();
        const auto given = unused.extract(name);
        const Argument* param = given && key.initial ? given.mapped() : nullptr;
        if (param == nullptr) {
            keys_without_params.push_back(name);
            add_key(scope, key, key.initial);
        } else if (param->form == Argument::Form::Literal) {
            const ValueType& type = key.initial.type();
            const Value replaced = report_intended_binding(param->value, type, problems_)
                                       ? Value{}
                                       : read_literal(param->value, type, in_quotes(name), problems_);
            arguments.push_back({&add_key(scope, key, replaced ? replaced : key.initial)});
        } else if (param->form == Argument::Form::Expression) {
            arguments.push_back(
                {&add_key(scope, key, key.initial), caller.term(*param, &key.initial.type())});
        } else if (const KeySlot* aliased = caller.exact_key(*param, &key.initial.type())) {
            add_entry(scope, name, *aliased);
        } else {
            add_key(scope, key, {});
        }
    }
    std::ranges::sort(arguments, {},
                      [](const SubtreeArgument& argument) { return std::string_view{argument.key->name}; });
    for (const auto& [name, param] : unused) {
        // A tree that a key hands over need not use all that it is offered.
        const bool is_mistake = !tree_.nodes[owner].site || nearest_name(name, keys_without_params);
        if (is_mistake && !file.has_lost_keys && !problems_.is_full()) {
            report_stray_param(*param, file, problems_);
        }
    }
    return close_scope(scope);
}

}  // namespace graft::detail
