#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <graft/node_info.hpp>

#include "program/code.hpp"
#include "registry/node_type.hpp"

namespace graft::detail {

using ScopeIndex = std::uint32_t;
inline constexpr ScopeIndex no_scope = std::numeric_limits<ScopeIndex>::max();
/// Stands for KeyTable::top in a Blackboard, which outlasts any one table.
inline constexpr ScopeIndex top_scope = no_scope - 1;

struct Abort {
    bool self = false;
    bool lower_priority = false;
};

/// What makes a node the same one in another version of its file.
struct NodeIdentity {
    std::string id;
    /// Its place under a parent whose children are not a list: "child", "enter", or a state's name.
    std::string label;
    /// A SubTree's `tree`.
    std::string subtree;
    std::uint64_t fingerprint = 0;
};

/// Where an agent's block holds what belongs to one node.
struct NodeLayout {
    /// The cursor of the strand that it is in.
    std::uint32_t cursor = 0;
    /// For a node with hooks: its children's cursors, side by side.
    std::uint32_t child_cursors = 0;
    std::uint32_t state = 0;
    std::uint32_t memory = 0;
    std::uint32_t wake_time = 0;
    std::uint32_t service_timer = 0;
    /// The remembered results of the guards at and below it, one byte each.
    std::uint32_t guards_begin = 0;
    std::uint32_t guards_end = 0;
};

/// One node, service or state of a compiled tree. Ticking works from Instructions, and seldom looks here.
struct Node {
    const NodeType* type = nullptr;
    NodeIdentity identity;
    const std::string* file = nullptr;
    int line = 1;
    int column = 1;

    NodeIndex parent = no_node;
    /// Among its parent's children, or services.
    std::uint32_t rank = 0;
    /// The index after its last descendant.
    NodeIndex end = 0;
    std::vector<NodeIndex> children;
    std::vector<NodeIndex> services;

    /// Where its look-ups start.
    ScopeIndex scope = no_scope;
    Abort abort;
    bool is_predicate = false;
    /// Whether watching it could fire.
    bool is_watchable = false;
    /// How many leading children make up its guard.
    std::uint32_t guard_length = 0;
    const Term* weight = nullptr;
    Time interval{};
    Time jitter{};
    /// The node type's struct, with this node's params.
    std::shared_ptr<void> object;

    NodeLayout layout;
    /// Its instruction, if it has hooks.
    Position position = 0;
    /// The code that a watch runs: a copy of this predicate, or of this sequence's guard.
    Position probe = 0;

    [[nodiscard]] Role role() const { return type->role; }
    [[nodiscard]] Location location() const { return {*file, line, column}; }
    [[nodiscard]] NodeInfo info() const {
        return Access::make<NodeInfo>(type->name, identity.id, location());
    }
};

}  // namespace graft::detail
