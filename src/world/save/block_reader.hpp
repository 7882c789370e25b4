#pragma once

#include <cstddef>
#include <vector>

#include "engine/migrate/losses.hpp"
#include "language/schema/value_json.hpp"
#include "world/agents/block_pool.hpp"
#include "world/save/outline.hpp"

namespace graft::detail {

/// One saved agent's block, in the layout of the tree that it was saved with. It trusts nothing in the save:
/// whatever it accepts is a state that the engine could have reached, or can run safely.
class SavedBlock {
public:
    explicit SavedBlock(const Skeleton& skeleton);
    SavedBlock(const SavedBlock&) = delete;
    SavedBlock& operator=(const SavedBlock&) = delete;
    ~SavedBlock();

    /// Throws if the save is not sound. A value that no longer fits its type is counted as lost.
    void read(const Json& agent, const ReadRules& rules, Losses& losses);

    [[nodiscard]] std::byte* data() { return storage_.front().bytes; }
    /// For a migration, which destroys what the block holds.
    [[nodiscard]] std::byte* hand_over();
    /// Saved as running, but without a state that could be read.
    [[nodiscard]] const std::vector<NodeIndex>& restarted() const { return restarted_; }

private:
    void read_keys(const Json& agent, const ReadRules& rules, Losses& losses);
    void read_memory(const Json& entry, const ReadRules& rules, Losses& losses);
    void read_lasting(const Json& agent, const ReadRules& rules, Losses& losses);
    void read_node(const Json& entry, const ReadRules& rules);
    [[nodiscard]] bool start(const Node& node, const Json& entry, const ReadRules& rules);
    void check_may_be_active(const Node& strand_root, bool is_running);
    [[nodiscard]] const Node& node_at(const Json& index) const;

    const Skeleton& skeleton_;
    const Program& program_;
    std::vector<StorageUnit> storage_;
    bool owns_contents_ = true;
    /// In tree order.
    std::vector<NodeIndex> running_;
    std::vector<NodeIndex> restarted_;
};

}  // namespace graft::detail
