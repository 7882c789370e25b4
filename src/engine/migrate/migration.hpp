#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/containers.hpp"
#include "engine/migrate/forgotten_state.hpp"
#include "engine/migrate/key_migration.hpp"
#include "engine/migrate/pruning.hpp"
#include "engine/program/execution.hpp"

namespace graft::detail {

/// The plan for moving agents from one version of a tree to another. It is worked out once, so that each
/// agent costs only a few copies.
class Migration : public Accounted<Migration> {
public:
    /// All three must outlive it.
    Migration(const Program& before, const Program& after, Losses& losses);
    Migration(const Migration&) = delete;
    Migration& operator=(const Migration&) = delete;

    [[nodiscard]] const Pairing& pairing() const { return pairing_; }
    /// If not, step one has nothing to do.
    [[nodiscard]] bool may_stop_nodes() const { return may_stop_nodes_; }

    /// Step one, in the old program: halts what cannot go on. Without `run`, as for a save, it calls no hook.
    void prune(std::byte* old_block, Execution* run, const Pruning::OnStop& on_stop);
    /// Step two: builds the agent's block in `run`, which uses the new program, and destroys the old block.
    void carry(std::byte* old_block, Execution& run);
    /// Step three, once the agent is in its world: starts the new parents of its running nodes.
    void start_wrappers(Execution& run) const;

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

    using ChildRanks = std::vector<std::optional<std::size_t>>;

    void plan_node(NodeIndex old_index);
    void plan_move(Move move);
    void plan_gaps();

    /// Calls `visit(rank)` for each child of the new parent that is, holds or came out of the old child.
    template <class Visit>
    void for_each_new_rank(NodeIndex old_child, const Visit& visit) const;
    /// Returns the cursor for the child of `new_parent` in which the strand now is, and that child.
    [[nodiscard]] std::pair<Cursor, NodeIndex> carry_strand(Cursor cursor, NodeIndex new_parent,
                                                            std::byte* old_block, Execution& run);
    void carry_running(NodeIndex old_index, std::byte* old_block, Execution& run);
    void carry_children(NodeIndex old_index, std::byte* old_block, Execution& run);
    void tell_reloaded(NodeIndex old_node, const StorageSpec& storage, std::uint32_t offset,
                       Execution& run) const;

    const Program& before_;
    const Program& after_;
    Pairing pairing_;
    bool may_stop_nodes_;
    KeyMigration keys_;
    ForgottenState forgotten_;
    Vector<Move> moves_;
    Vector<Gap> gaps_;
    Vector<std::size_t> carried_running_;
    /// Old nodes whose Memory has a `reloaded` hook.
    Vector<NodeIndex> memories_to_tell_;
    /// By old node: where its children went, if it was edited and has a `reloaded` hook.
    Vector<std::optional<ChildRanks>> child_maps_;
    /// The entries of those that were changed for the agent being carried, and what they held.
    Vector<std::pair<std::optional<std::size_t>*, std::optional<std::size_t>>> borrowed_ranks_;
};

}  // namespace graft::detail
