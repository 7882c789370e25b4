#include "engine/migrate/migration.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>

#include "engine/migrate/pairing.hpp"
#include "engine/program/engine.hpp"

namespace graft::detail {

Migration::Migration(const Program& before, const Program& after)
    : before_(before),
      after_(after),
      counterparts_(pair_nodes(before.nodes, after.nodes)),
      carried_running_(before.nodes.size()),
      child_maps_(before.nodes.size()) {
    plan_keys();
    for (NodeIndex index = 0; index < before.nodes.size(); ++index) {
        if (is_kept(index)) {
            plan_node(index);
        } else {
            drops_nodes_ = true;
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
    plan_gaps();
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
            kept_keys_.emplace_back(old_key.ref, new_key->ref);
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
    const bool has_hook = type.memory.reloaded != nullptr || type.state.reloaded != nullptr;
    if (!has_hook || old_node.identity.fingerprint == new_node.identity.fingerprint) {
        return;
    }
    if (type.memory.reloaded != nullptr) {
        memories_to_tell_.push_back(old_index);
    }
    auto& child_map = child_maps_[old_index].emplace();
    for (const NodeIndex child : old_node.children) {
        child_map.push_back(is_kept(child)
                                ? std::optional<std::size_t>{after_.nodes[counterparts_[child]].rank}
                                : std::nullopt);
    }
}

void Migration::plan_move(Move move) {
    if (!moves_.empty() && move.is_plain() && moves_.back().is_plain() &&
        moves_.back().from + moves_.back().size == move.from &&
        moves_.back().to + moves_.back().size == move.to) {
        moves_.back().size += move.size;
    } else {
        moves_.push_back(move);
    }
}

void Migration::plan_gaps() {
    std::ranges::sort(moves_, {}, &Move::to);
    std::size_t filled_until = after_.layout.lasting_begin;
    const auto skip_to = [&](std::size_t offset) {
        if (filled_until < offset) {
            gaps_.push_back({filled_until, offset});
        }
    };
    for (const Move& move : moves_) {
        if (move.is_plain()) {
            skip_to(move.to);
            filled_until = move.to + move.size;
        }
    }
    skip_to(after_.layout.image.size());
}

void Migration::halt_dropped(Execution& run) const {
    stop_dropped(run.block, header_of(run.block).root,
                 [&](Cursor& cursor, NodeIndex outermost) { halt_strand(run, cursor, outermost); });
}

void Migration::forget_dropped(std::byte* block) const {
    stop_dropped(block, header_of(block).root, [&](Cursor cursor, NodeIndex /*outermost*/) {
        for_each_running(before_, block, cursor, [&](NodeIndex index) {
            const Node& node = before_.nodes[index];
            if (node.type->state.ops != nullptr) {
                node.type->state.ops->destroy(block + node.layout.state);
            }
        });
    });
}

bool Migration::loses_its_child(const Node& node, std::byte* block) const {
    if (!node.runs_one_child() || node.is_state()) {
        return false;
    }
    const std::span<Cursor> cursors = child_cursors(block, node);
    const std::size_t active = find_cursor(cursors, 0, Cursor::FirstActive);
    return active < cursors.size() && !is_kept(node.children[active]);
}

template <class Stop>
void Migration::stop_dropped(std::byte* block, Cursor& cursor, const Stop& stop) const {
    if (!is_active(cursor)) {
        return;
    }
    NodeIndex index = node_of(cursor);
    const Node& node = before_.nodes[index];
    if (is_kept(index) && is_running(cursor) && !loses_its_child(node, block)) {
        const std::span<Cursor> children = child_cursors(block, node);
        for_each_cursor(children, Cursor::FirstActive,
                        [&](std::size_t rank) { stop_dropped(block, children[rank], stop); });
        return;
    }
    // The nearest node that is kept starts again, and its ancestors resume at it.
    while (!is_kept(index) && !before_.begins_strand(index)) {
        index = before_.nodes[index].parent;
    }
    stop(cursor, index);
    cursor = is_kept(index) ? waiting_at(index) : Cursor::Fresh;
}

void Migration::carry(std::byte* old_block, Execution& run) {
    std::byte* const block = run.block;
    std::memcpy(block, old_block, after_.layout.lasting_begin);
    header_of(block).root = Cursor::Fresh;
    for (const Gap& gap : gaps_) {
        std::memcpy(block + gap.begin, &after_.layout.image[gap.begin], gap.end - gap.begin);
    }
    construct_objects(after_, block);
    for (const auto& [from, to] : kept_keys_) {
        if (from.is_written(old_block)) {
            to.write(block, from.address(old_block));
        }
    }
    for (const Move& move : moves_) {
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

Cursor Migration::carry_strand(Cursor cursor, std::byte* old_block, Execution& run) {
    if (!is_active(cursor)) {
        return cursor;
    }
    const NodeIndex old_index = node_of(cursor);
    const NodeIndex new_index = counterparts_[old_index];
    if (!is_running(cursor)) {
        return waiting_at(new_index);
    }
    ++carried_running_[old_index];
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
    const std::span<Cursor> old_cursors = child_cursors(old_block, old_node);
    const std::span<Cursor> new_cursors = child_cursors(run.block, new_node);
    std::ranges::uninitialized_fill(new_cursors, Cursor::Fresh);
    for_each_cursor(old_cursors, Cursor::Succeeded, [&](std::size_t rank) {
        if (is_kept(old_node.children[rank])) {
            new_cursors[after_.nodes[counterparts_[old_node.children[rank]]].rank] =
                carry_strand(old_cursors[rank], old_block, run);
        }
    });
    return running_at(new_index);
}

void Migration::tell_reloaded(NodeIndex old_node, const StorageSpec& storage, std::uint32_t offset,
                              Execution& run) const {
    if (storage.reloaded == nullptr || !child_maps_[old_node]) {
        return;
    }
    const NodeIndex new_node = counterparts_[old_node];
    try {
        storage.reloaded(after_.nodes[new_node].object.get(), run.block + offset,
                         Access::make<ChildMap>(*child_maps_[old_node]));
    } catch (...) {
        report_exception(run, new_node);
    }
}

}  // namespace graft::detail
