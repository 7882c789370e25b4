// One agent's state. Reload, saves and inspection all read it node by node through these functions.
#pragma once

#include <cstddef>
#include <cstdint>

#include <graft/archive.hpp>

#include "program/program.hpp"

namespace graft::detail {

struct ServiceTimer {
    static constexpr Time not_yet{-1};

    Time last_run = not_yet;
    Time offset{};

    void serialize(Archive& archive) {
        archive.field("last_run", last_run);
        archive.field("offset", offset);
    }
};

/// A Cooldown's Memory, which watches read too.
struct Pause {
    Time start{};
    Time length{};
    bool is_set = false;

    /// Whether it holds the child back at the frame's time. If so, the agent wakes when it ends.
    [[nodiscard]] bool holds(Frame& frame) const {
        const bool holding = is_set && frame.now() < start + length;
        if (holding) {
            frame.wake_at(start + length);
        }
        return holding;
    }

    void serialize(Archive& archive) {
        archive.field("start", start);
        archive.field("length", length);
        archive.field("is_set", is_set);
    }
};

[[nodiscard]] inline Cursor& cursor_at(std::byte* block, std::uint32_t offset) {
    return object_at<Cursor>(block, offset);
}

/// Gives the lasting part its defaults. The header and the entity are left alone.
void construct_lasting(const Program& program, std::byte* block);
void destroy_lasting(const Program& program, std::byte* block);
/// Destroys the lasting part and the state of running nodes, without calling any hook.
void destroy_block(const Program& program, std::byte* block);

/// Calls `visit(NodeIndex)` for each running node with hooks, in tree order.
template <class Visit>
void for_each_running(const Program& program, std::byte* block, Cursor cursor, const Visit& visit) {
    if (is_running(cursor)) {
        visit(node_of(cursor));
        for (const NodeIndex child : program.nodes[node_of(cursor)].children) {
            for_each_running(program, block, cursor_at(block, program.nodes[child].layout.cursor), visit);
        }
    }
}

template <class Visit>
void for_each_running(const Program& program, std::byte* block, const Visit& visit) {
    for_each_running(program, block, header_of(block).root, visit);
}

}  // namespace graft::detail
