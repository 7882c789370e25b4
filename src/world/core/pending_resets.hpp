#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <graft/event.hpp>

#include "base/containers.hpp"
#include "world/agents/population.hpp"

namespace graft::detail {

/// A write that is made again once a reset is over.
struct KeptWrite {
    /// The program owns `key`.
    std::shared_ptr<const Program> program;
    const KeySlot* key = nullptr;
    Value value;

    /// Returns the key of `next` that takes the value, or null. Another program's is found by name and type.
    [[nodiscard]] const KeySlot* key_in(const Program& next) const;
};

/// A reset or set_tree that a callback has asked for, and what has followed it and must survive it.
struct PendingReset {
    /// The agent will run this tree afterwards.
    TreeIndex tree = 0;
    Vector<KeptWrite> writes;
    Mailbox events;

    void keep(const std::shared_ptr<const Program>& program, const KeySlot& key, const void* value);
    /// Returns what the key will hold after the reset.
    [[nodiscard]] const void* value_of(const KeySlot& key) const;
};

/// The agents whose resets wait for the outermost call to end.
class PendingResets {
public:
    /// Forgets what was kept for the agent so far, which this reset wipes. Without `tree`, the agent stays on
    /// the tree that it is due to run.
    PendingReset& request(Agent agent, std::optional<TreeIndex> tree);
    [[nodiscard]] PendingReset* find(Agent agent) { return entries_.empty() ? nullptr : search(agent); }
    /// Counts one request as applied. After the agent's last, it returns what was kept.
    [[nodiscard]] PendingReset finish(Agent agent);
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    void clear() { entries_.clear(); }

private:
    struct Entry {
        PendingReset reset;
        std::size_t requests = 0;
    };

    [[nodiscard]] PendingReset* search(Agent agent);

    /// The entries are filed by the bits of their agents' handles.
    Map<std::uint64_t, Entry> entries_;
};

}  // namespace graft::detail
