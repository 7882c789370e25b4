#include "nodes/builtins.hpp"

#include "nodes/registration.hpp"

namespace graft::detail {

Catalog builtin_catalog() {
    Catalog catalog;
    add_flow_nodes(catalog);
    add_parallel_nodes(catalog);
    add_parallel_threshold_node(catalog);
    add_picker_nodes(catalog);
    add_if_else_node(catalog);
    add_resuming_sequence_node(catalog);
    add_repeat_nodes(catalog);
    add_run_limit_nodes(catalog);
    add_timed_nodes(catalog);
    add_cooldown_node(catalog);
    add_constant_nodes(catalog);
    add_blackboard_nodes(catalog);
    add_event_nodes(catalog);
    add_state_node(catalog);
    add_state_machine_node(catalog);
    return catalog;
}

}  // namespace graft::detail
