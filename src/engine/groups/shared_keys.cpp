#include "engine/groups/shared_keys.hpp"

#include <algorithm>
#include <map>

#include <graft/detail/access.hpp>

#include "base/text.hpp"
#include "language/link/key_transfer.hpp"

namespace graft::detail {
namespace {

bool is_same_key(const SharedKeys::Declaration& old_key, const KeySlot& key) {
    return !old_key.is_waiting && old_key.key.name == key.name && old_key.key.ref.global == key.ref.global &&
           old_key.key.former_names == key.former_names;
}

}  // namespace

Diagnostic warning_of_lost_shared_key(const KeySlot& key, std::size_t groups, const std::string& why) {
    return Access::make<Diagnostic>(Severity::Warning, key.declared_at,
                                    "the written value of the shared key " + in_quotes(key.name) +
                                        " is lost for " + std::to_string(groups) +
                                        (groups == 1 ? " group" : " groups") + ", because " + why);
}

std::vector<Diagnostic> SharedKeys::replace(const std::vector<KeySlot>& next, bool keeps_unclaimed,
                                            std::span<Group> groups) {
    const std::span<const Declaration> old_keys = declarations();
    if (std::ranges::equal(old_keys, next, is_same_key)) {
        return {};
    }
    std::vector<const KeySlot*> before(old_keys.size());
    std::ranges::transform(old_keys, before.begin(), [](const Declaration& each) { return &each.key; });
    std::vector<const KeySlot*> after(next.size());
    std::ranges::transform(next, after.begin(), [](const KeySlot& key) { return &key; });
    KeyTransfer transfer;
    transfer.add_scope(before, after);
    const auto goes_on_waiting = [&](std::size_t number) {
        return !transfer.is_claimed(number) && (keeps_unclaimed || old_keys[number].is_waiting);
    };

    // This counts the groups whose value of each old key finds no new one.
    std::map<std::size_t, std::size_t> unplaced;
    for (Group& group : groups) {
        const Vector<NamedValue> old_values = std::exchange(group.values, {});
        const auto value_of = [&](const KeySlot& key) { return find_named(old_values, key.ref.shared_name); };
        const auto write = [&](const KeySlot& from, const KeySlot& to) {
            return use_as(*to.ref.type, value_of(from)->type(), value_of(from)->data(),
                          [&](const void* value) {
                              group.values.emplace_back(to.ref.shared_name, *to.ref.type, value);
                          });
        };
        for (const std::size_t number :
             transfer.carry([&](const KeySlot& key) { return value_of(key) != nullptr; }, write)) {
            ++unplaced[number];
            if (goes_on_waiting(number)) {
                group.values.push_back(*value_of(transfer.old_key(number)));
            }
        }
    }

    std::vector<Diagnostic> warnings;
    Vector<Declaration> new_keys(next.size());
    std::ranges::transform(next, new_keys.begin(), [](const KeySlot& key) { return Declaration{key}; });
    for (const auto& [number, count] : unplaced) {
        if (goes_on_waiting(number)) {
            new_keys.push_back({transfer.old_key(number), true});
        } else {
            warnings.push_back(
                warning_of_lost_shared_key(transfer.old_key(number), count, transfer.why_lost(number)));
        }
    }
    *this = SharedKeys{std::move(new_keys)};
    return warnings;
}

}  // namespace graft::detail
