#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// The plan for moving agents from one version of a tree to another. It is worked out once, so that each
/// agent costs only a few copies.
class Migration {
public:
    /// Both programs must outlive it.
    Migration(const Program& before, const Program& after);

    /// The node's index in the new program, or no_node if it is not kept.
    [[nodiscard]] NodeIndex counterpart(NodeIndex old_node) const { return counterparts_[old_node]; }
    [[nodiscard]] const std::vector<NodeIndex>& counterparts() const { return counterparts_; }

    /// If not, step one has nothing to do.
    [[nodiscard]] bool drops_nodes() const { return drops_nodes_; }

    /// Step one, in the old program: halts what is not kept.
    void halt_dropped(Execution& run) const;
    /// Step one for a loaded save, which calls no hook.
    void forget_dropped(std::byte* block) const;
    /// Step two: builds the agent's block in `run`, which uses the new program, and destroys the old block.
    void carry(std::byte* old_block, Execution& run);
    /// How many of the agents carried so far were running that old node.
    [[nodiscard]] std::size_t carried_running(NodeIndex old_node) const { return carried_running_[old_node]; }

private:
    /// Something of the lasting part that is kept.
    struct Move {
        std::uint32_t from;
        std::uint32_t to;
        std::size_t size;
        /// Null when memcpy will do.
        const ObjectOps* ops = nullptr;

        [[nodiscard]] bool is_plain() const { return ops == nullptr; }
    };
    /// Bytes of the new lasting part that no plain move fills.
    struct Gap {
        std::size_t begin;
        std::size_t end;
    };

    void plan_keys();
    void plan_node(NodeIndex old_index);
    void plan_move(Move move);
    void plan_gaps();

    [[nodiscard]] bool is_kept(NodeIndex old_node) const { return counterparts_[old_node] != no_node; }
    [[nodiscard]] bool loses_its_child(const Node& node, std::byte* block) const;
    template <class Stop>
    void stop_dropped(std::byte* block, Cursor& cursor, const Stop& stop) const;
    [[nodiscard]] Cursor carry_strand(Cursor cursor, std::byte* old_block, Execution& run);
    void tell_reloaded(NodeIndex old_node, const StorageSpec& storage, std::uint32_t offset,
                       Execution& run) const;

    const Program& before_;
    const Program& after_;
    std::vector<NodeIndex> counterparts_;
    bool drops_nodes_ = false;
    std::vector<std::pair<KeyRef, KeyRef>> kept_keys_;
    std::vector<Move> moves_;
    std::vector<Gap> gaps_;
    std::vector<std::size_t> carried_running_;
    /// Old nodes whose Memory has a `reloaded` hook.
    std::vector<NodeIndex> memories_to_tell_;
    /// By old node: where its children went, if it was edited and has a `reloaded` hook.
    std::vector<std::optional<std::vector<std::optional<std::size_t>>>> child_maps_;
};

}  // namespace graft::detail
