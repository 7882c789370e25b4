#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/containers.hpp"
#include "language/link/globals.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

/// A Population and its globals as plain bytes, and proper copies of the few objects that need them. Blocks
/// return to the addresses they came from, so no pointer needs changing.
class SnapshotData {
public:
    SnapshotData() = default;
    SnapshotData(const SnapshotData&) = delete;
    SnapshotData& operator=(const SnapshotData&) = delete;
    ~SnapshotData() { destroy_objects(); }

    void take(const Population& population, const TreeLibrary& library);
    [[nodiscard]] bool fits(const Population& population) const {
        return layout_token_ == population.layout_token;
    }
    void restore(Population& population, const GlobalTable& globals) const;

    [[nodiscard]] std::size_t size() const;

private:
    struct Object {
        const ObjectOps* ops;
        /// In the world.
        void* home;
        /// In `object_storage_`.
        std::size_t unit;
    };

    void take_pages(const AgentTable& agents);
    void take_blocks(const Population& population);
    void take_objects(const Population& population, const TreeLibrary& library);
    void restore_pages(AgentTable& agents) const;
    void destroy_objects();

    /// It owns the types of the values below, which a snapshot that outlives its world needs to destroy them.
    std::shared_ptr<const Catalog> catalog_;
    std::shared_ptr<const void> layout_token_;
    Time now_{};
    GlobalChanges global_changes_;
    Cadence cadence_;
    Groups groups_;
    SharedKeys shared_keys_;
    std::uint32_t slot_count_ = 0;
    Vector<std::uint32_t> free_slots_;

    Vector<GenerationSkip> skips_;
    Vector<PageSchedule> pages_;
    /// In agent order, for the agents that have any.
    Vector<Pace> paces_;
    Vector<std::uint16_t> mail_counts_;
    Mailbox mail_;

    Vector<BlockPool::Mark> marks_;
    Vector<std::byte> blocks_;

    /// The written globals, then the agents' objects.
    Vector<Object> objects_;
    Vector<KeyRef> written_globals_;
    /// How many of `objects_` have been copied.
    std::size_t live_objects_ = 0;
    Vector<StorageUnit> object_storage_;
};

}  // namespace graft::detail
