// Built-ins are structs with hooks and traits, registered just as a game registers its own.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <graft/registry.hpp>

#include "base/inlining.hpp"

namespace graft::detail {

/// Built-ins work for any entity type, so no hook of theirs takes it.
struct AnyEntity {};
using BuiltinRegistry = Registry<AnyEntity>;

/// Each file of src/nodes defines the function that registers its types. Add a line for a new one.
#define GRAFT_FOR_EACH_BUILTIN_FILE(apply) \
    apply(add_blackboard_nodes);           \
    apply(add_commitment_nodes);           \
    apply(add_constant_nodes);             \
    apply(add_cooldown_node);              \
    apply(add_event_nodes);                \
    apply(add_every_node);                 \
    apply(add_flow_nodes);                 \
    apply(add_for_each_node);              \
    apply(add_if_else_node);               \
    apply(add_keyed_subtree_node);         \
    apply(add_parallel_nodes);             \
    apply(add_parallel_threshold_node);    \
    apply(add_picker_nodes);               \
    apply(add_repeat_nodes);               \
    apply(add_resuming_sequence_node);     \
    apply(add_run_limit_nodes);            \
    apply(add_state_node);                 \
    apply(add_state_machine_node);         \
    apply(add_timed_nodes);                \
    apply(add_token_node)

#define GRAFT_DECLARE_BUILTIN_FILE(name) GRAFT_COLD void name(BuiltinRegistry& registry)
GRAFT_FOR_EACH_BUILTIN_FILE(GRAFT_DECLARE_BUILTIN_FILE);
#undef GRAFT_DECLARE_BUILTIN_FILE

[[nodiscard]] inline bool has_finished(const Child& child) {
    return child.status().value_or(Status::Running) != Status::Running;
}

/// Returns `status`. The words, if there are any, tell how the node came to be running, so they are left out
/// if it has finished.
inline Status explaining_run(const Context& context, Status status, std::string_view words) {
    if (!words.empty() && status == Status::Running) {
        context.explain(words);
    }
    return status;
}

/// A literal switch that is off by default.
[[nodiscard]] inline ParamOptions<bool> flag(std::string description) {
    return {.default_value = false, .description = std::move(description), .literal_only = true};
}

}  // namespace graft::detail
