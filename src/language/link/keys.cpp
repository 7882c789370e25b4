#include "language/link/keys.hpp"

#include <algorithm>

namespace graft::detail {

KeyRef KeyPlacer::place(const ValueType& type) {
    KeyRef key{.type = &type, .offset = space_.reserve(type.ops->size, type.ops->alignment)};
    key.input_bit = own_key_bit(count_++);
    if (next_mark_ == marks_end_) {
        // One byte keeps a small tree's block small. After that, padding would waste the rest of a word.
        const std::size_t bytes = marks_end_ == 0 ? 1 : 8;
        next_mark_ = std::uint64_t{space_.reserve(bytes, 1)} * 8;
        marks_end_ = next_mark_ + (bytes * 8);
    }
    key.mark_offset = static_cast<std::uint32_t>(next_mark_ / 8);
    key.mark_bit = std::byte{1} << (next_mark_++ % 8);
    return key;
}

const KeySlot* KeyScope::find(std::uint64_t hash) const {
    const auto found = std::ranges::lower_bound(entries, hash, {}, &Entry::hash);
    return found != entries.end() && found->hash == hash ? found->slot : nullptr;
}

const KeySlot* KeyTable::find(ScopeIndex scope, std::uint64_t hash) const {
    for (; scope != no_scope; scope = scopes[scope].outer) {
        if (const KeySlot* slot = scopes[scope].find(hash)) {
            return slot;
        }
    }
    return nullptr;
}

std::vector<std::string_view> KeyTable::names_visible_from(ScopeIndex scope) const {
    std::vector<std::string_view> names;
    for (; scope != no_scope; scope = scopes[scope].outer) {
        for (const KeyScope::Entry& entry : scopes[scope].entries) {
            names.emplace_back(entry.name);
        }
    }
    return names;
}

}  // namespace graft::detail
