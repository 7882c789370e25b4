#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/block_space.hpp"
#include "base/containers.hpp"
#include "engine/program/code.hpp"
#include "language/link/linked_tree.hpp"

namespace graft::detail {

/// An agent's block holds its header and entity, then what lasts until a reset, then the state of
/// running nodes. Nodes that cannot run together share that last part.
struct BlockLayout : BlockSpace {
    /// A key or a Memory that memcpy cannot copy.
    struct Object {
        std::uint32_t offset;
        const ObjectOps* ops;
        std::shared_ptr<const void> initial;
    };

    std::size_t lasting_begin = 0;
    /// The offset of the Routine. It is 0 for a tree that has too little to leave out, and so has none.
    std::uint32_t routine = 0;
    /// A fresh block up to the end of its lasting part, but for `objects`.
    Vector<std::byte> image;
    Vector<Object> objects;
    /// Whether any node's State needs more than memcpy.
    bool has_complex_state = false;

    [[nodiscard]] bool has_objects() const { return has_complex_state || !objects.empty(); }
};

/// A tree with its subtrees, compiled. It never changes, and all the tree's agents share it.
struct Program : LinkedTree {
    /// It counts what compiling has left allocated. Outside a world, it is null.
    Account::Handle account;
    /// Those with a Memory, a service timer or a guard.
    Vector<NodeIndex> nodes_that_remember;
    BlockLayout layout;

    Vector<Instruction> code;
    Vector<Branch> branches;
    Vector<Recheck> rechecks;
    /// Indexed by cursor.
    Vector<ResumePoint> resume_points;
    Position entry = 0;
    /// The most children that any node which takes weights has.
    std::size_t widest_pick = 0;

    [[nodiscard]] std::span<const Branch> branches_of(const Instruction& instruction) const {
        return {branches.data() + instruction.first_branch, instruction.branch_count};
    }
    [[nodiscard]] bool begins_strand(NodeIndex node) const {
        return nodes[node].parent == no_node || !nodes[nodes[node].parent].is_flow();
    }
};

}  // namespace graft::detail
