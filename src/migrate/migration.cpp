#include "migrate/migration.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "migrate/pairing.hpp"
#include "program/engine.hpp"

namespace graft::detail {

Migration::Migration(const Program& before, const Program& after)
    : before_(before), after_(after), counterparts_(pair_nodes(before.nodes, after.nodes)) {
    plan_keys();
    for (NodeIndex index = 0; index < before.nodes.size(); ++index) {
        if (is_kept(index)) {
            plan_node(index);
        }
    }
    for (NodeIndex index = 0; index < before.nodes.size(); ++index) {
        const Node& old_node = before.nodes[index];
        if (is_kept(index) && old_node.guard_length > 0 &&
            after.nodes[counterparts_[index]].guard_length > 0) {
            plan_move(
                {old_node.layout.guards_begin, after.nodes[counterparts_[index]].layout.guards_begin, 1});
        }
    }
}

void Migration::plan_keys() {
    std::map<std::pair<NodeIndex, ScopeKind>, ScopeIndex> new_scopes;
    for (ScopeIndex index = 0; index < after_.keys.scopes.size(); ++index) {
        new_scopes.emplace(std::pair{after_.keys.scopes[index].owner, after_.keys.scopes[index].kind}, index);
    }
    for (const KeySlot& old_key : before_.keys.slots) {
        if (old_key.global) {
            continue;
        }
        const KeyScope& old_scope = before_.keys.scopes[old_key.scope];
        const bool is_top = old_scope.owner == no_node;
        const auto scope =
            new_scopes.find({is_top ? no_node : counterparts_[old_scope.owner], old_scope.kind});
        if (scope == new_scopes.end() || (!is_top && !is_kept(old_scope.owner))) {
            continue;
        }
        const KeySlot* new_key = after_.keys.scopes[scope->second].find(name_hash(old_key.name));
        const bool is_alias = new_key != nullptr && new_key->scope != scope->second;
        if (new_key != nullptr && !is_alias && new_key->ref.type == old_key.ref.type) {
            const ObjectOps& ops = *old_key.ref.type->ops;
            plan_move({old_key.ref.offset, new_key->ref.offset, ops.size, ops.trivial ? nullptr : &ops,
                       old_key.initial.equals(new_key->initial) ? nullptr : &old_key.initial});
        }
    }
}

void Migration::plan_node(NodeIndex old_index) {
    const Node& old_node = before_.nodes[old_index];
    const Node& new_node = after_.nodes[counterparts_[old_index]];
    const NodeType& type = *old_node.type;
    if (const ObjectOps* ops = type.memory.ops) {
        plan_move({old_node.layout.memory, new_node.layout.memory, ops->size, ops->trivial ? nullptr : ops});
    }
    if (type.kind == NodeKind::Service) {
        plan_move({old_node.layout.service_timer, new_node.layout.service_timer, sizeof(ServiceTimer)});
    }
    if (type.memory.reloaded != nullptr) {
        memories_to_tell_.push_back(old_index);
    }
    if (type.memory.reloaded != nullptr || type.state.reloaded != nullptr) {
        for (const NodeIndex child : old_node.children) {
            child_maps_[old_index].push_back(
                is_kept(child) ? std::optional<std::size_t>{after_.nodes[counterparts_[child]].rank}
                               : std::nullopt);
        }
    }
}

void Migration::plan_move(Move move) {
    const auto is_plain = [](const Move& each) {
        return each.ops == nullptr && each.unless_equal_to == nullptr;
    };
    if (!moves_.empty() && is_plain(move) && is_plain(moves_.back()) &&
        moves_.back().from + moves_.back().size == move.from &&
        moves_.back().to + moves_.back().size == move.to) {
        moves_.back().size += move.size;
    } else {
        moves_.push_back(move);
    }
}

void Migration::halt_dropped(Execution& run) const {
    halt_dropped(run, header_of(run.block).root);
}

bool Migration::loses_its_child(const Node& node, std::byte* block) const {
    return stays_with_child(node.role()) && std::ranges::any_of(node.children, [&](NodeIndex child) {
               return !is_kept(child) && is_active(cursor_at(block, before_.nodes[child].layout.cursor));
           });
}

void Migration::halt_dropped(Execution& run, Cursor& cursor) const {
    if (!is_active(cursor)) {
        return;
    }
    NodeIndex index = node_of(cursor);
    const Node& node = before_.nodes[index];
    if (is_kept(index) && is_running(cursor) && !loses_its_child(node, run.block)) {
        for (const NodeIndex child : node.children) {
            halt_dropped(run, cursor_at(run.block, before_.nodes[child].layout.cursor));
        }
        return;
    }
    halt_strand(run, cursor);
    // The nearest node that is kept starts again, and its ancestors resume at it.
    while (!is_kept(index) && !before_.begins_strand(index)) {
        index = before_.nodes[index].parent;
    }
    cursor = is_kept(index) ? waiting_at(index) : Cursor::Fresh;
}

void Migration::carry(std::byte* old_block, Execution& run) const {
    std::byte* const block = run.block;
    std::memcpy(block, old_block, after_.layout.lasting_begin);
    header_of(block).root = Cursor::Fresh;
    construct_lasting(after_, block);
    for (const Move& move : moves_) {
        if (move.unless_equal_to != nullptr && move.unless_equal_to->equals(old_block + move.from)) {
            continue;
        }
        if (move.ops == nullptr) {
            std::memcpy(block + move.to, old_block + move.from, move.size);
        } else {
            move.ops->destroy(block + move.to);
            move.ops->move_to(block + move.to, old_block + move.from);
        }
    }
    for (const NodeIndex old_index : memories_to_tell_) {
        const Node& node = after_.nodes[counterparts_[old_index]];
        tell_reloaded(old_index, node.type->memory, node.layout.memory, run);
    }
    header_of(block).root = carry_strand(header_of(old_block).root, old_block, run);
    destroy_block(before_, old_block);
}

Cursor Migration::carry_strand(Cursor cursor, std::byte* old_block, Execution& run) const {
    if (!is_active(cursor)) {
        return cursor;
    }
    const NodeIndex old_index = node_of(cursor);
    const NodeIndex new_index = counterparts_[old_index];
    if (!is_running(cursor)) {
        return waiting_at(new_index);
    }
    const Node& old_node = before_.nodes[old_index];
    const Node& new_node = after_.nodes[new_index];
    const NodeType& type = *new_node.type;
    if (type.state.ops != nullptr) {
        type.state.ops->move_to(run.block + new_node.layout.state, old_block + old_node.layout.state);
        tell_reloaded(old_index, type.state, new_node.layout.state, run);
    }
    if (type.can_sleep) {
        std::memcpy(run.block + new_node.layout.wake_time, old_block + old_node.layout.wake_time,
                    sizeof(Time));
    }
    for (const NodeIndex child : new_node.children) {
        ::new (run.block + after_.nodes[child].layout.cursor) Cursor{Cursor::Fresh};
    }
    for (const NodeIndex child : old_node.children) {
        if (is_kept(child)) {
            cursor_at(run.block, after_.nodes[counterparts_[child]].layout.cursor) =
                carry_strand(cursor_at(old_block, before_.nodes[child].layout.cursor), old_block, run);
        }
    }
    return running_at(new_index);
}

void Migration::tell_reloaded(NodeIndex old_node, const StorageSpec& storage, std::uint32_t offset,
                              Execution& run) const {
    if (storage.reloaded == nullptr) {
        return;
    }
    std::span<const std::optional<std::size_t>> moves;
    if (!before_.nodes[old_node].children.empty()) {
        moves = child_maps_.at(old_node);
    }
    const NodeIndex new_node = counterparts_[old_node];
    try {
        storage.reloaded(after_.nodes[new_node].object.get(), run.block + offset, Access::child_map(moves));
    } catch (...) {
        report_exception(run, new_node);
    }
}

}  // namespace graft::detail
