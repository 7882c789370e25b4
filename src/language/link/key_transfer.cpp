#include "language/link/key_transfer.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "base/text.hpp"

namespace graft::detail {

namespace {

/// Globals need no blocks.
struct KeyCopier {
    std::byte* old_block = nullptr;
    std::byte* new_block = nullptr;

    /// Returns false if the value does not fit the key.
    bool operator()(const KeySlot& from, const KeySlot& to) const {
        return use_as(*to.ref.type, *from.ref.type, from.ref.address(old_block), [&](const void* converted) {
            if (converted != to.ref.address(new_block)) {
                to.ref.write(new_block, converted);
            }
        });
    }
};

}  // namespace

void KeyTransfer::add_scope(std::span<const KeySlot* const> before, std::span<const KeySlot* const> after) {
    std::map<std::string_view, std::size_t> numbers;
    for (const KeySlot* key : before) {
        numbers.emplace(key->name, sources_.size());
        add_source(*key);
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

void KeyTransfer::add_source(const KeySlot& key) {
    if (mark_groups_.empty() || mark_groups_.back().offset != key.ref.mark_offset) {
        mark_groups_.push_back({key.ref.mark_offset, sources_.size(), sources_.size()});
    }
    ++mark_groups_.back().end;
    sources_.push_back({&key});
}

void KeyTransfer::add_route(std::size_t source, const KeySlot& target) {
    sources_[source].routes.push_back(routes_.size());
    routes_.push_back({source, &target});
}

std::span<const std::size_t> KeyTransfer::list_due_routes() {
    due_routes_.clear();
    for (const std::size_t number : unplaced_) {
        sources_[number].is_placed = false;
        for (const std::size_t route : sources_[number].routes) {
            due_routes_.push_back(route);
        }
    }
    if (!std::ranges::is_sorted(due_routes_)) {
        std::ranges::sort(due_routes_);
    }
    return due_routes_;
}

std::span<const std::size_t> KeyTransfer::carry(std::byte* old_block, std::byte* new_block) {
    unplaced_.clear();
    for (const MarkGroup& group : mark_groups_) {
        if (old_block[group.offset] == std::byte{0}) {
            continue;
        }
        for (std::size_t number = group.begin; number < group.end; ++number) {
            if (old_key(number).ref.is_written(old_block)) {
                unplaced_.push_back(number);
            }
        }
    }
    if (unplaced_.empty()) {
        return {};
    }
    return place(KeyCopier{old_block, new_block});
}

std::span<const std::size_t> KeyTransfer::carry_globals() {
    return carry([](const KeySlot& key) { return key.ref.is_written(nullptr); }, KeyCopier{});
}

std::string KeyTransfer::why_lost(std::size_t number) const {
    const Source& source = sources_[number];
    if (source.routes.empty()) {
        return R"(its scope has no key of that name; if it was renamed, give the old name in the new key's "was")";
    }
    const KeySlot& heir = *routes_[source.routes.front()].target;
    std::string misfit = "it does not fit the type " + in_quotes(heir.ref.type->name);
    if (heir.name == source.key->name) {
        return misfit;
    }
    const std::string has_other = in_quotes(heir.name) + " takes another key's value first";
    return heir.ref.type == source.key->ref.type ? has_other : misfit + ", or " + has_other;
}

}  // namespace graft::detail
