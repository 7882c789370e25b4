// One agent's state. Reload, saves and inspection all read it node by node through these functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <graft/archive.hpp>

#include "base/clock.hpp"
#include "engine/program/program.hpp"

namespace graft::detail {

struct ServiceTimer {
    static constexpr Time not_yet{-1};

    Time last_run = not_yet;
    Time offset{};

    void serialize(Archive& archive) {
        time_field(archive, "last_run", last_run);
        time_field(archive, "offset", offset);
    }
};

[[nodiscard]] inline Cursor& cursor_at(std::byte* block, std::uint32_t offset) {
    return object_at<Cursor>(block, offset);
}

/// For a node with hooks that is running.
[[nodiscard]] inline std::span<Cursor> child_cursors(std::byte* block, const Node& node) {
    return {reinterpret_cast<Cursor*>(block + node.layout.child_cursors), node.children.size()};
}

/// For a node with hooks that is running.
[[nodiscard]] inline std::span<Cursor> child_cursors(std::byte* block, const Program& program,
                                                     const Instruction& parent) {
    const std::span<const Branch> branches = program.branches_of(parent);
    return {reinterpret_cast<Cursor*>(block + (branches.empty() ? 0 : branches.front().cursor)),
            branches.size()};
}

/// The rank of the next cursor, from `rank` on, that is `least` or later, which is Succeeded or FirstActive;
/// else their number. Most children of a wide node are neither, so it passes over many at a time.
[[nodiscard]] inline std::size_t find_cursor(std::span<const Cursor> cursors, std::size_t rank,
                                             Cursor least) {
    constexpr std::size_t run = 16;
    for (; rank + run <= cursors.size(); rank += run) {
        std::uint64_t pairs = 0;
        for (std::size_t offset = 0; offset < run; offset += 2) {
            std::uint64_t pair = 0;
            std::memcpy(&pair, &cursors[rank + offset], sizeof pair);
            pairs |= pair;
        }
        if (static_cast<std::uint32_t>(pairs | (pairs >> 32U)) >= bits_of(least)) {
            break;
        }
    }
    while (rank < cursors.size() && cursors[rank] < least) {
        ++rank;
    }
    return rank;
}

/// Calls `visit(rank)` for each that find_cursor() finds. It may change them.
template <class Visit>
void for_each_cursor(std::span<const Cursor> cursors, Cursor least, const Visit& visit) {
    for (std::size_t rank = find_cursor(cursors, 0, least); rank < cursors.size();
         rank = find_cursor(cursors, rank + 1, least)) {
        visit(rank);
    }
}

/// Gives the lasting part its defaults. The header and the entity are left alone.
void construct_lasting(const Program& program, std::byte* block);
/// The part of that which memcpy cannot do.
void construct_objects(const Program& program, std::byte* block);
void destroy_lasting(const Program& program, std::byte* block);
/// Destroys the lasting part and the state of running nodes, without calling any hook.
void destroy_block(const Program& program, std::byte* block);

/// Calls `visit(NodeIndex)` for each running node with hooks, in tree order.
template <class Visit>
void for_each_running(const Program& program, std::byte* block, Cursor cursor, const Visit& visit) {
    if (is_running(cursor)) {
        visit(node_of(cursor));
        const std::span<Cursor> children = child_cursors(block, program.nodes[node_of(cursor)]);
        for_each_cursor(children, Cursor::FirstActive,
                        [&](std::size_t rank) { for_each_running(program, block, children[rank], visit); });
    }
}

template <class Visit>
void for_each_running(const Program& program, std::byte* block, const Visit& visit) {
    for_each_running(program, block, header_of(block).root, visit);
}

/// The same with the flow nodes above them, in no particular order.
template <class Visit>
void for_each_running_with_flow(const Program& program, std::byte* block, Cursor cursor, const Visit& visit) {
    if (!is_active(cursor)) {
        return;
    }
    for (NodeIndex index = node_of(cursor); !program.begins_strand(index);) {
        index = program.nodes[index].parent;
        visit(index);
    }
    if (is_running(cursor)) {
        visit(node_of(cursor));
        const std::span<Cursor> children = child_cursors(block, program.nodes[node_of(cursor)]);
        for_each_cursor(children, Cursor::FirstActive, [&](std::size_t rank) {
            for_each_running_with_flow(program, block, children[rank], visit);
        });
    }
}

/// Whether a node that commits is running its child, in that strand or below it.
[[nodiscard]] bool is_committed(const Program& program, std::byte* block, Cursor cursor);
/// The same for the children of a running node with hooks.
[[nodiscard]] bool has_committed_child(const Program& program, std::byte* block, const Node& parent);

/// Calls `visit(const ObjectOps&, std::uint32_t offset)` for each object that memcpy cannot copy.
template <class Visit>
void for_each_object(const Program& program, std::byte* block, const Visit& visit) {
    if (program.layout.has_complex_state) {
        for_each_running(program, block, [&](NodeIndex index) {
            const Node& node = program.nodes[index];
            if (const ObjectOps* ops = node.type->state.ops; ops != nullptr && !ops->trivial) {
                visit(*ops, node.layout.state);
            }
        });
    }
    for (const BlockLayout::Object& object : program.layout.objects) {
        visit(*object.ops, object.offset);
    }
}

}  // namespace graft::detail
