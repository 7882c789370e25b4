// The nodes that have no hooks: compile/lowering.cpp turns them into jumps.
#include "nodes/registration.hpp"

namespace graft::detail {

void add_flow_nodes(Catalog& catalog) {
    const auto add = [&](const char* name, NodeKind kind, Role role, const char* description) {
        NodeType type;
        type.name = name;
        type.description = description;
        type.kind = kind;
        type.role = role;
        type.origin = Origin::Builtin;
        catalog.add(std::move(type));
    };
    add("Sequence", NodeKind::Composite, Role::Sequence,
        "Ticks its children, from the first on every tick, until one does not succeed.");
    add("Selector", NodeKind::Composite, Role::Selector,
        "Ticks its children, from the first on every tick, until one does not fail.");
    add("MemSequence", NodeKind::Composite, Role::MemSequence,
        "Runs its children one after another until one fails, resuming at the running child.");
    add("MemSelector", NodeKind::Composite, Role::MemSelector,
        "Tries its children one after another until one succeeds, resuming at the running child.");
    add("Inverter", NodeKind::Decorator, Role::Inverter, "Swaps its child's success and failure.");
    add("ForceSuccess", NodeKind::Decorator, Role::ForceSuccess, "Succeeds when its child finishes.");
    add("ForceFailure", NodeKind::Decorator, Role::ForceFailure, "Fails when its child finishes.");
    add("SubTree", NodeKind::Decorator, Role::SubTree,
        "Runs another file. Each param names a key of that file, and gives its default or a key of the "
        "caller's.");
}

}  // namespace graft::detail
