#include "engine/migrate/pruning.hpp"

#include <set>
#include <span>
#include <utility>

#include "engine/program/engine.hpp"
#include "engine/program/hooks.hpp"

namespace graft::detail {

void Pruning::prune() {
    Cursor& root = header_of(block_).root;
    for_each_running_with_flow(before_, block_, root, [&](NodeIndex index) {
        if (!pairing_.is_kept(index)) {
            on_stop_(index);
        }
    });
    while (std::exchange(needs_another_pass_, false)) {
        prune_strand(root);
    }
}

/// If none is kept, the strand's first node.
NodeIndex Pruning::nearest_kept_in_strand(NodeIndex index) const {
    while (!pairing_.is_kept(index) && !before_.begins_strand(index)) {
        index = before_.nodes[index].parent;
    }
    return index;
}

bool Pruning::stays_active(Cursor cursor) const {
    return is_active(cursor) &&
           (pairing_.is_kept(nearest_kept_in_strand(node_of(cursor))) || lets_its_child_go_on(cursor));
}

bool Pruning::lets_its_child_go_on(Cursor cursor) const {
    return is_running(cursor) && pairing_.fates[node_of(cursor)] == Fate::Unwrapped &&
           stays_active(child_cursors(block_, before_.nodes[node_of(cursor)]).front());
}

bool Pruning::loses_its_child(const Node& node) const {
    if (!node.runs_one_child() || node.is_state()) {
        return false;
    }
    const std::span<Cursor> cursors = child_cursors(block_, node);
    const std::size_t active = find_cursor(cursors, 0, Cursor::FirstActive);
    return active < cursors.size() && !stays_active(cursors[active]);
}

void Pruning::prune_strand(Cursor& cursor) {
    if (!is_active(cursor)) {
        return;
    }
    const NodeIndex index = node_of(cursor);
    if (pairing_.is_kept(index) && is_running(cursor) && !loses_its_child(before_.nodes[index])) {
        prune_children(before_.nodes[index]);
        return;
    }
    const NodeIndex nearest = nearest_kept_in_strand(index);
    if (lets_its_child_go_on(cursor)) {
        unwrap(cursor);
    } else {
        stop(cursor, nearest);
    }
    // The nearest node that is kept starts again, and its ancestors resume at it.
    if (!is_active(cursor) && pairing_.is_kept(nearest)) {
        cursor = waiting_at(nearest);
    }
}

void Pruning::prune_children(const Node& parent) {
    const std::span<Cursor> children = child_cursors(block_, parent);
    std::set<NodeIndex> busy_wrappers;
    for_each_cursor(children, Cursor::FirstActive, [&](std::size_t rank) {
        const NodeIndex child = parent.children[rank];
        if (pairing_.has_wrapping && pairing_.is_kept(child) &&
            !busy_wrappers.insert(pairing_.with_wrappers(after_.nodes, pairing_.counterparts[child]))
                 .second) {
            // Children that ran side by side are now in one sequence, in which only the first can go on.
            stop(children[rank], 0);
        } else {
            prune_strand(children[rank]);
        }
    });
}

/// Ends a decorator alone, and leaves its cursor with what its child was running.
void Pruning::unwrap(Cursor& cursor) {
    const NodeIndex index = node_of(cursor);
    Cursor& inner = child_cursors(block_, before_.nodes[index]).front();
    prune_strand(inner);
    if (run_ != nullptr) {
        end_node(*run_, index);
        // A game's hook may have ticked its child, and so started more that is not kept.
        needs_another_pass_ = needs_another_pass_ || before_.nodes[index].type->origin == Origin::Game;
    } else {
        destroy_state(index);
    }
    cursor = is_active(inner) ? inner : Cursor::Fresh;
}

void Pruning::stop(Cursor& cursor, NodeIndex outermost) {
    for_each_running(before_, block_, cursor, [&](NodeIndex index) {
        if (pairing_.is_kept(index)) {
            on_stop_(index);
        }
        if (run_ == nullptr) {
            destroy_state(index);
        }
    });
    if (run_ != nullptr) {
        halt_strand(*run_, cursor, outermost);
    }
    cursor = Cursor::Fresh;
}

void Pruning::destroy_state(NodeIndex index) const {
    const Node& node = before_.nodes[index];
    if (node.type->state.ops != nullptr) {
        node.type->state.ops->destroy(block_ + node.layout.state);
    }
}

}  // namespace graft::detail
