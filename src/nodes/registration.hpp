// Built-ins are structs with hooks, declared just as a game declares its own.
#pragma once

#include <string>
#include <utility>

#include <graft/builders.hpp>
#include <graft/detail/lifecycle.hpp>

#include "types/catalog.hpp"

namespace graft::detail {

/// Built-ins work for any entity type, so no hook of theirs takes it.
struct AnyEntity {};

template <NodeKind Kind, class Hooks>
[[nodiscard]] NodeType make_builtin(std::string name, Role role = Role::Plain, Hooks prototype = {}) {
    NodeType type{Lifecycle<AnyEntity, Kind, Hooks>::code(), std::move(name)};
    type.prototype = adopt(make_owned<Hooks>(std::move(prototype)));
    type.role = role;
    type.origin = Origin::Builtin;
    return type;
}

template <class Hooks>
TypeBuilder<Hooks> add_builtin(Catalog& catalog, NodeType type) {
    return Access::make<TypeBuilder<Hooks>>(TypeEntry{catalog, catalog.add(std::move(type))});
}

template <NodeKind Kind, class Hooks>
TypeBuilder<Hooks> add_builtin(Catalog& catalog, std::string name, Role role = Role::Plain,
                               Hooks prototype = {}) {
    return add_builtin<Hooks>(catalog, make_builtin<Kind>(std::move(name), role, std::move(prototype)));
}

/// Declares a required param of a form that games have no need for.
template <class Hooks, class Member>
void add_special_param(NodeType& type, Member Hooks::* member, std::string_view name, ParamForm form,
                       std::string description) {
    const auto& prototype = *static_cast<const Hooks*>(type.prototype.get());
    ParamSpec& spec = type.add_param(name, &(prototype.*member), &connect_member<Member>);
    spec.form = form;
    spec.type = {form == ParamForm::Condition ? ValueKind::Bool : ValueKind::String};
    spec.description = std::move(description);
}

/// A literal switch that is off by default.
[[nodiscard]] inline ParamOptions<bool> flag(std::string description) {
    return {.default_value = false, .description = std::move(description), .literal_only = true};
}

void add_flow_nodes(Catalog& catalog);
void add_parallel_nodes(Catalog& catalog);
void add_parallel_threshold_node(Catalog& catalog);
void add_picker_nodes(Catalog& catalog);
void add_if_else_node(Catalog& catalog);
void add_resuming_sequence_node(Catalog& catalog);
void add_repeat_nodes(Catalog& catalog);
void add_run_limit_nodes(Catalog& catalog);
void add_timed_nodes(Catalog& catalog);
void add_cooldown_node(Catalog& catalog);
void add_constant_nodes(Catalog& catalog);
void add_blackboard_nodes(Catalog& catalog);
void add_event_nodes(Catalog& catalog);
void add_state_node(Catalog& catalog);
void add_state_machine_node(Catalog& catalog);

}  // namespace graft::detail
