// A SubTree that runs the tree in a key. Before each tick, the world moves the agent to a program in which
// that tree is this node's child.
#include <string>
#include <utility>

#include "engine/program/subtree_arguments.hpp"
#include "nodes/registration.hpp"
#include "types/catalog.hpp"

namespace graft::detail {
namespace {

/// The path in the node's key, and what the world has done about it.
class MountState {
public:
    explicit MountState(const Context& context) : node_(node_of(context)) {
        Execution& run = execution_of(context);
        const KeyRef& key = *node_.site->key;
        run.reads |= key.input();
        wanted_ = static_cast<const TreePath*>(value_of_key(key, run.block, run.groups->of(run.slot())));
        tried_ = static_cast<const TreePath*>(node_.site->tried->address(run.block));
    }

    [[nodiscard]] bool is_mounted() const {
        return !node_.children.empty() && wanted_->path == node_.mounted;
    }
    [[nodiscard]] bool is_pending() const { return !wanted_->path.empty() && *wanted_ != *tried_; }

private:
    const Node& node_;
    const TreePath* wanted_;
    const TreePath* tried_;
};

Outcome tick_keyed_subtree(NodeCall& call) {
    const MountState state{call.context()};
    const Children children = call.children();
    if (state.is_mounted()) {
        if (children[0].status() != Status::Running) {
            pass_arguments(execution_of(call.context()), node_of(call.context()));
        }
        return children[0].tick();
    }
    for (const Child old_tree : children) {
        old_tree.halt();
    }
    return state.is_pending() ? Status::Running : Status::Failure;
}

}  // namespace

void add_keyed_subtree_node(BuiltinRegistry& registry) {
    NodeDefinition type{.name = "SubTree",
                        .kind = NodeKind::Decorator,
                        .description =
                            "Succeeds, fails or runs as the tree in a key does, and fails if the key holds "
                            "none that can run.",
                        .traits = {.results = Results{.children = ChildPolicy::Only,
                                                      .alone = {Status::Failure, Status::Running}},
                                   .lets_agent_sleep = true,
                                   .words = {.failure = "its key held no tree that can run",
                                             .waiting = "starts the tree in its key on the next tick"}},
                        .tick = &tick_keyed_subtree};
    type.refuses = [](NodeCall& call) { return !MountState{call.context()}.is_mounted(); };
    Access::core(registry).set_keyed_subtree_type(std::move(type));
}

}  // namespace graft::detail
