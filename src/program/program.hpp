#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "expr/term.hpp"
#include "program/code.hpp"
#include "program/keys.hpp"
#include "program/node.hpp"

namespace graft::detail {

/// An agent's block holds its header and entity, then what lasts until a reset, then the state of
/// running nodes. Nodes that cannot run together share that last part.
struct BlockLayout {
    /// A key or a Memory that memcpy cannot copy.
    struct Object {
        std::uint32_t offset;
        const ObjectOps* ops;
        std::shared_ptr<const void> initial;
    };

    std::size_t lasting_begin = 0;
    std::size_t size = 0;
    std::size_t alignment = alignof(std::uint64_t);
    /// A fresh block up to the end of its lasting part, but for `objects`.
    std::vector<std::byte> image;
    std::vector<Object> objects;
    /// Whether any node's State needs more than memcpy.
    bool has_complex_state = false;

    [[nodiscard]] bool has_objects() const { return has_complex_state || !objects.empty(); }
    /// Adds room at the end, and returns its offset.
    std::uint32_t reserve(std::size_t bytes, std::size_t align);
};

/// A tree with its subtrees, compiled. It never changes, and all the tree's agents share it.
struct Program {
    /// In tree order, the root first.
    std::vector<Node> nodes;
    /// Those with a Memory, a service timer or a guard.
    std::vector<NodeIndex> nodes_that_remember;
    KeyTable keys;
    TermPool terms;
    std::set<std::string> files;
    BlockLayout layout;

    std::vector<Instruction> code;
    std::vector<Branch> branches;
    std::vector<Recheck> rechecks;
    /// Indexed by cursor.
    std::vector<ResumePoint> resume_points;
    Position entry = 0;
    /// The most children that any picker has.
    std::size_t widest_pick = 0;

    [[nodiscard]] std::span<const Branch> branches_of(const Instruction& instruction) const {
        return {branches.data() + instruction.first_branch, instruction.branch_count};
    }
    [[nodiscard]] bool begins_strand(NodeIndex node) const {
        return nodes[node].parent == no_node || !is_flow(nodes[nodes[node].parent].role());
    }
};

[[nodiscard]] constexpr std::size_t align_up(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

inline std::uint32_t BlockLayout::reserve(std::size_t bytes, std::size_t align) {
    const std::size_t offset = align_up(size, align);
    size = offset + bytes;
    alignment = align > alignment ? align : alignment;
    return static_cast<std::uint32_t>(offset);
}

}  // namespace graft::detail
