#include "world/core/pending_resets.hpp"

#include <algorithm>
#include <utility>

namespace graft::detail {

const KeySlot* KeptWrite::key_in(const Program& next) const {
    if (&next == program.get()) {
        return key;
    }
    const KeySlot* namesake =
        key->scope == program->keys.top ? next.keys.find(next.keys.top, name_hash(key->name)) : nullptr;
    return namesake != nullptr && !namesake->global && namesake->ref.type == key->ref.type ? namesake
                                                                                           : nullptr;
}

void PendingReset::keep(const std::shared_ptr<const Program>& program, const KeySlot& key,
                        const void* value) {
    // The copy comes first, since `value` may point into the write that it replaces.
    Value copy{*key.ref.type, value};
    std::erase_if(writes, [&](const KeptWrite& write) { return write.key == &key; });
    writes.push_back({program, &key, std::move(copy)});
}

const void* PendingReset::value_of(const KeySlot& key) const {
    const auto write = std::ranges::find(writes, &key, &KeptWrite::key);
    return write != writes.end() ? write->value.data() : key.initial.data();
}

PendingReset& PendingResets::request(Agent agent, std::optional<TreeIndex> tree) {
    Entry& entry = entries_[agent.id().bits()];
    const TreeIndex due = entry.requests++ == 0 ? agent.slot().tree : entry.reset.tree;
    entry.reset = {tree.value_or(due), {}, {}};
    return entry.reset;
}

PendingReset* PendingResets::search(Agent agent) {
    const auto entry = entries_.find(agent.id().bits());
    return entry != entries_.end() ? &entry->second.reset : nullptr;
}

PendingReset PendingResets::finish(Agent agent) {
    if (--entries_.at(agent.id().bits()).requests > 0) {
        return {};
    }
    return std::move(entries_.extract(agent.id().bits()).mapped().reset);
}

}  // namespace graft::detail
