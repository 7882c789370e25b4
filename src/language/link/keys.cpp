#include "language/link/keys.hpp"

#include <algorithm>

namespace graft::detail {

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
