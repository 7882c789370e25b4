#include "engine/migrate/migration.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>

#include "base/known.hpp"
#include "engine/program/engine.hpp"
#include "engine/program/hooks.hpp"
#include "engine/program/sleepers.hpp"

namespace graft::detail {

Migration::Migration(const Program& before, const Program& after, Losses& losses)
    : before_(before),
      after_(after),
      pairing_(pair_nodes(before.nodes, after.nodes)),
      may_stop_nodes_(pairing_.has_wrapping ||
                      std::ranges::any_of(pairing_.fates, [](Fate fate) { return fate != Fate::Kept; })),
      keys_(before, after, pairing_, losses),
      forgotten_(before, after, pairing_, losses),
      carried_running_(before.nodes.size()),
      child_maps_(before.nodes.size()) {
    for (NodeIndex index = 0; index < before.nodes.size(); ++index) {
        if (pairing_.counterparts[index] != no_node) {
            plan_node(index);
        }
    }
    for (const NodeIndex index : before.nodes_that_remember) {
        const Node& old_node = before.nodes[index];
        const NodeIndex counterpart = pairing_.counterparts[index];
        if (counterpart != no_node && old_node.guard_length > 0 &&
            after.nodes[counterpart].guard_length > 0) {
            plan_move({old_node.layout.guards_begin, after.nodes[counterpart].layout.guards_begin, 1});
        }
    }
    plan_gaps();
}

template <class Visit>
void Migration::for_each_new_rank(NodeIndex old_child, const Visit& visit) const {
    if (pairing_.is_kept(old_child)) {
        visit(after_.nodes[pairing_.with_wrappers(after_.nodes, pairing_.counterparts[old_child])].rank);
    } else if (pairing_.fates[old_child] == Fate::Unwrapped) {
        for (const NodeIndex inner : before_.nodes[old_child].children) {
            for_each_new_rank(inner, visit);
        }
    }
}

void Migration::plan_node(NodeIndex old_index) {
    const Node& old_node = before_.nodes[old_index];
    const NodeIndex new_index = pairing_.counterparts[old_index];
    const Node& new_node = after_.nodes[new_index];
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
    ChildRanks& ranks = child_maps_[old_index].emplace();
    for (const NodeIndex child : old_node.children) {
        std::optional<std::size_t>& rank = ranks.emplace_back();
        const NodeIndex counterpart = pairing_.counterparts[child];
        if (pairing_.is_kept(old_index)) {
            for_each_new_rank(child, [&](std::size_t found) { rank = rank.value_or(found); });
        } else if (counterpart != no_node && after_.nodes[counterpart].parent == new_index) {
            rank = after_.nodes[counterpart].rank;
        }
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

void Migration::prune(std::byte* old_block, Execution* run, const Pruning::OnStop& on_stop) {
    forgotten_.count(old_block);
    Pruning{before_, after_, pairing_, old_block, run, on_stop}.prune();
}

void Migration::carry(std::byte* old_block, Execution& run) {
    std::byte* const block = run.block;
    std::memcpy(block, old_block, after_.layout.lasting_begin);
    header_of(block).root = Cursor::Fresh;
    for (const Gap& gap : gaps_) {
        std::memcpy(block + gap.begin, &after_.layout.image[gap.begin], gap.end - gap.begin);
    }
    construct_objects(after_, block);
    keys_.carry(old_block, block);
    for (const Move& move : moves_) {
        if (move.ops == nullptr) {
            std::memcpy(block + move.to, old_block + move.from, move.size);
        } else {
            move.ops->destroy(block + move.to);
            move.ops->move_to(block + move.to, old_block + move.from);
        }
    }
    const Cursor root = header_of(old_block).root;
    header_of(block).root = is_active(root) ? carry_strand(root, no_node, old_block, run).first : root;
    for (const NodeIndex old_index : memories_to_tell_) {
        const Node& node = after_.nodes[pairing_.counterparts[old_index]];
        tell_reloaded(old_index, node.type->memory, node.layout.memory, run);
    }
    for (const auto& [entry, rank] : borrowed_ranks_) {
        *entry = rank;
    }
    borrowed_ranks_.clear();
    destroy_block(before_, old_block);
}

std::pair<Cursor, NodeIndex> Migration::carry_strand(Cursor cursor, NodeIndex new_parent,
                                                     std::byte* old_block, Execution& run) {
    NodeIndex index = pairing_.counterparts[node_of(cursor)];
    if (is_running(cursor)) {
        carry_running(node_of(cursor), old_block, run);
    }
    cursor = is_running(cursor) ? running_at(index) : waiting_at(index);
    while (after_.nodes[index].parent != new_parent) {
        index = after_.nodes[index].parent;
        if (const Node& above = after_.nodes[index]; !above.is_flow()) {
            // A new decorator. Its State stands in until start_wrappers(), so that the block is always whole.
            if (above.type->state.ops != nullptr) {
                above.type->state.ops->construct(run.block + above.layout.state);
            }
            std::ranges::uninitialized_fill(child_cursors(run.block, above), cursor);
            cursor = running_at(index);
        }
    }
    return {cursor, index};
}

void Migration::carry_running(NodeIndex old_index, std::byte* old_block, Execution& run) {
    ++carried_running_[old_index];
    const Node& old_node = before_.nodes[old_index];
    const Node& new_node = after_.nodes[pairing_.counterparts[old_index]];
    const NodeType& type = *new_node.type;
    if (!new_node.children.empty()) {
        carry_children(old_index, old_block, run);
    }
    if (type.state.ops != nullptr) {
        type.state.ops->move_to(run.block + new_node.layout.state, old_block + old_node.layout.state);
        tell_reloaded(old_index, type.state, new_node.layout.state, run);
    }
    if (type.can_sleep) {
        Sleep& sleep =
            *::new (run.block + new_node.layout.state - sizeof(Sleep)) Sleep{sleep_of(old_node, old_block)};
        if (old_node.identity.settings != new_node.identity.settings) {
            wake_after_edit(sleep);
        }
    }
}

void Migration::carry_children(NodeIndex old_index, std::byte* old_block, Execution& run) {
    const Node& old_node = before_.nodes[old_index];
    const NodeIndex new_index = pairing_.counterparts[old_index];
    const std::span<Cursor> old_cursors = child_cursors(old_block, old_node);
    const std::span<Cursor> new_cursors = child_cursors(run.block, after_.nodes[new_index]);
    std::ranges::uninitialized_fill(new_cursors, Cursor::Fresh);
    for_each_cursor(old_cursors, Cursor::Succeeded, [&](std::size_t old_rank) {
        const Cursor old_cursor = old_cursors[old_rank];
        if (!is_active(old_cursor)) {
            for_each_new_rank(old_node.children[old_rank], [&](std::size_t rank) {
                new_cursors[rank] = new_cursors[rank] == Cursor::Fresh ? old_cursor : new_cursors[rank];
            });
            return;
        }
        const auto [cursor, child] = carry_strand(old_cursor, new_index, old_block, run);
        const std::size_t rank = after_.nodes[child].rank;
        new_cursors[rank] = cursor;
        // A sequence that was dissolved is now whichever of its children this agent is running.
        if (std::optional<ChildRanks>& ranks = child_maps_[old_index]; ranks && (*ranks)[old_rank] != rank) {
            borrowed_ranks_.emplace_back(&(*ranks)[old_rank], std::exchange((*ranks)[old_rank], rank));
        }
    });
}

void Migration::start_wrappers(Execution& run) const {
    for_each_running(after_, run.block, [&](NodeIndex index) {
        if (pairing_.wrappers[index]) {
            const Node& wrapper = after_.nodes[index];
            if (wrapper.type->state.ops != nullptr) {
                wrapper.type->state.ops->destroy(run.block + wrapper.layout.state);
            }
            start_node(run, index);
        }
    });
}

void Migration::tell_reloaded(NodeIndex old_node, const StorageSpec& storage, std::uint32_t offset,
                              Execution& run) const {
    if (storage.reloaded == nullptr || !child_maps_[old_node]) {
        return;
    }
    const NodeIndex new_node = pairing_.counterparts[old_node];
    logging_throws(run, new_node, [&] {
        storage.reloaded(after_.nodes[new_node].object.get(), run.block + offset,
                         Access::make<ChildMap>(known(child_maps_[old_node])));
    });
}

}  // namespace graft::detail
