#pragma once

#include <cstddef>
#include <span>

#include "engine/program/block.hpp"
#include "engine/program/sleepers.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

[[nodiscard]] inline const Mailbox& pending_events(Agent agent) {
    static const Mailbox none;
    const Mailbox* const mail = agent.mail();
    return mail != nullptr ? *mail : none;
}

/// `root` is the first node of the strand whose cursor that is.
template <class Visitor>
void visit_strand(const Program& program, std::byte* block, NodeIndex root, Cursor cursor, Visitor& visitor) {
    if (is_running(cursor)) {
        const Node& node = program.nodes[node_of(cursor)];
        visitor.running(node_of(cursor), node.type->state.ops, block + node.layout.state,
                        node.type->can_sleep ? sleep_of(node, block) : Sleep{});
        for (std::size_t rank = 0; rank < node.children.size(); ++rank) {
            visit_strand(program, block, node.children[rank], child_cursors(block, node)[rank], visitor);
        }
    } else if (is_active(cursor)) {
        visitor.waiting(node_of(cursor));
    } else if (cursor != Cursor::Fresh) {
        visitor.finished(root, status_of(cursor));
    }
}

/// Shows a visitor all of a block that matters, in an order that depends only on its tree. Saves and the
/// state hash are both made from this, so they cover the same things.
template <class Visitor>
void visit_block(const Program& program, std::byte* block, Visitor& visitor) {
    std::size_t number = 0;
    for (const KeySlot& key : program.keys.slots) {
        if (!key.global) {
            visitor.key(number++, *key.ref.type, block + key.ref.offset, key.ref.is_written(block));
        }
    }
    for (const NodeIndex index : program.nodes_that_remember) {
        const Node& node = program.nodes[index];
        if (const ObjectOps* ops = node.type->memory.ops; ops != nullptr && ops->has_serialize()) {
            visitor.memory(index, *ops, block + node.layout.memory);
        }
    }
    for (const NodeIndex index : program.nodes_that_remember) {
        if (const Node& node = program.nodes[index]; node.type->kind == NodeKind::Service) {
            visitor.timer(index, state_ops<ServiceTimer>, block + node.layout.service_timer);
        }
    }
    for (const NodeIndex index : program.nodes_that_remember) {
        const Node& node = program.nodes[index];
        if (node.guard_length > 0 && block[node.layout.guards_begin] != std::byte{0}) {
            visitor.passed_guard(index);
        }
    }

    visit_strand(program, block, 0, header_of(block).root, visitor);
}

}  // namespace graft::detail
