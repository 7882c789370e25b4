#include "language/link/key_transfer.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "base/text.hpp"

namespace graft::detail {

namespace {

/// False if the value does not fit the key.
bool write_converted(const KeyRef& key, std::byte* block, const ValueType& type, const void* value) {
    return use_as(*key.type, type, value, [&](const void* converted) {
        if (converted != key.address(block)) {
            key.write(block, converted);
        }
    });
}

}  // namespace

void KeyTransfer::add_scope(std::span<const KeySlot* const> before, std::span<const KeySlot* const> after) {
    std::map<std::string_view, std::size_t> numbers;
    for (const KeySlot* key : before) {
        numbers.emplace(key->name, sources_.size());
        sources_.push_back({key});
    }
    std::set<std::string_view> new_names;
    for (const KeySlot* key : after) {
        new_names.emplace(key->name);
    }
    for (const KeySlot* key : after) {
        std::set<std::string_view> listed_before;
        if (const auto same = numbers.find(key->name); same != numbers.end()) {
            add_route(same->second, *key);
            const Vector<String>& names = old_key(same->second).former_names;
            listed_before.insert(names.begin(), names.end());
        }
        for (const String& name : key->former_names) {
            // Two keys that already lived side by side stay apart, or every load would copy one to the other.
            const bool has_parted = listed_before.contains(name) && new_names.contains(name);
            if (const auto former = numbers.find(name); former != numbers.end() && !has_parted) {
                add_route(former->second, *key);
            }
        }
    }
}

void KeyTransfer::add_route(std::size_t source, const KeySlot& target) {
    routes_.push_back({source, &target});
    if (sources_[source].heir == nullptr) {
        sources_[source].heir = &target;
    }
}

std::span<const std::size_t> KeyTransfer::carry(std::byte* old_block, std::byte* new_block) {
    return carry([&](const KeySlot& key) { return key.ref.is_written(old_block); },
                 [&](const KeySlot& from, const KeySlot& to) {
                     return write_converted(to.ref, new_block, *from.ref.type, from.ref.address(old_block));
                 });
}

std::string KeyTransfer::why_lost(std::size_t number) const {
    const Source& source = sources_[number];
    if (source.heir == nullptr) {
        return R"(its scope has no key of that name; if it was renamed, give the old name in the new key's "was")";
    }
    std::string misfit = "it does not fit the type " + in_quotes(source.heir->ref.type->name);
    if (source.heir->name == source.key->name) {
        return misfit;
    }
    const std::string has_other = in_quotes(source.heir->name) + " takes another key's value first";
    return source.heir->ref.type == source.key->ref.type ? has_other : misfit + ", or " + has_other;
}

}  // namespace graft::detail
