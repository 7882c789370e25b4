#pragma once

#include <utility>
#include <vector>

#include <graft/detail/sleep.hpp>

#include "engine/migrate/losses.hpp"
#include "world/agents/block_pool.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/object_unpacker.hpp"
#include "world/save/outline.hpp"

namespace graft::detail {

/// Holds one saved agent's block at a time, in the layout of the tree that it was saved with. It trusts
/// nothing in the save: whatever it accepts is a state that the engine could have reached, or can run safely.
class SavedBlock {
public:
    /// The arguments must outlive it. `names` may be null.
    SavedBlock(const Skeleton& skeleton, const FieldNames* names, const ReadRules& rules, Losses& losses);
    SavedBlock(const SavedBlock&) = delete;
    SavedBlock& operator=(const SavedBlock&) = delete;
    ~SavedBlock();

    /// Reads so many entries of a row. If the save is refused, it stops. A value that no longer fits its type
    /// is counted as lost.
    void read(Unpacker& entries, std::uint64_t count);
    [[nodiscard]] std::byte* data() { return storage_.front().bytes; }
    /// This is for a migration, which destroys what the block holds. The next read must come after it.
    [[nodiscard]] std::byte* hand_over();
    /// These were saved as running, but without a state that could be read.
    [[nodiscard]] const std::vector<NodeIndex>& restarted() const { return restarted_; }

private:
    void read_entry(Entry entry, std::uint64_t index, Unpacker value);
    void read_key(const SavedKey& key, Unpacker value);
    void read_memory(const Node& node, Unpacker value);
    void read_node(Entry entry, NodeIndex index, Unpacker state);
    /// `state` is null if none was saved.
    [[nodiscard]] bool start(const Node& node, const Unpacker* state);
    [[nodiscard]] bool may_be_active(const Node& strand_root, bool is_running);

    const Skeleton& skeleton_;
    const Program& program_;
    ObjectUnpacker objects_;
    Losses& losses_;
    /// Remapping an entity in a default is a write.
    std::vector<std::pair<const KeySlot*, Value>> remapped_defaults_;
    Vector<StorageUnit> storage_;
    bool owns_contents_ = false;
    /// It is that of the next node to be read.
    Sleep sleep_;
    /// They are in tree order.
    std::vector<NodeIndex> running_;
    std::vector<NodeIndex> restarted_;
};

}  // namespace graft::detail
