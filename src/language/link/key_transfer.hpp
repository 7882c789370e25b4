#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/containers.hpp"
#include "language/link/keys.hpp"

namespace graft::detail {

/// Carries written values from one version of some keys to the next: an agent's keys, a group's, or the
/// globals.
class KeyTransfer {
public:
    /// Adds the old and the new keys of one scope, which must outlive it.
    void add_scope(std::span<const KeySlot* const> before, std::span<const KeySlot* const> after);

    /// For an agent's keys, of which the new ones are not written yet. Returns the numbers of the old keys
    /// whose written values found no key, until the next call.
    std::span<const std::size_t> carry(std::byte* old_block, std::byte* new_block);
    /// Does the same for globals. A new one may share an old one's storage.
    std::span<const std::size_t> carry_globals();
    /// Does the same for keys that are stored elsewhere. `write(from, to)` returns whether the value fits.
    template <std::predicate<const KeySlot&> IsWritten, class Write>
    std::span<const std::size_t> carry(const IsWritten& is_written, const Write& write) {
        unplaced_.clear();
        for (std::size_t number = 0; number < sources_.size(); ++number) {
            if (is_written(old_key(number))) {
                unplaced_.push_back(number);
            }
        }
        return place(write);
    }

    /// Old keys are numbered in the order in which they were added.
    [[nodiscard]] std::size_t old_key_count() const { return sources_.size(); }
    [[nodiscard]] const KeySlot& old_key(std::size_t number) const { return *sources_[number].key; }
    /// Whether a new key has its name, now or in `was`.
    [[nodiscard]] bool is_claimed(std::size_t number) const { return !sources_[number].routes.empty(); }
    /// The words that follow "because" in a warning.
    [[nodiscard]] std::string why_lost(std::size_t number) const;

private:
    struct Source {
        const KeySlot* key;
        /// These are places in `routes_`.
        Vector<std::size_t> routes{};
        /// This is for the carry in progress.
        bool is_placed = false;
    };
    struct Route {
        std::size_t source;
        const KeySlot* target;
    };
    /// A run of old keys whose marks are in one byte of a block, so that one look can pass over them all.
    struct MarkGroup {
        std::uint32_t offset;
        std::size_t begin;
        std::size_t end;
    };

    void add_source(const KeySlot& key);
    void add_route(std::size_t source, const KeySlot& target);

    /// Writes the values of the old keys in `unplaced_`, and leaves those that found no key.
    template <class Write>
    std::span<const std::size_t> place(const Write& write) {
        const KeySlot* filled = nullptr;
        for (const std::size_t route : list_due_routes()) {
            if (const auto [number, target] = routes_[route];
                target != filled && write(old_key(number), *target)) {
                sources_[number].is_placed = true;
                filled = target;
            }
        }
        std::erase_if(unplaced_, [this](std::size_t number) { return sources_[number].is_placed; });
        return unplaced_;
    }
    /// Returns the routes of the keys in `unplaced_`, in order.
    std::span<const std::size_t> list_due_routes();

    Vector<Source> sources_;
    Vector<MarkGroup> mark_groups_;
    /// Those of one target are together, the preferred one first.
    Vector<Route> routes_;
    Vector<std::size_t> unplaced_;
    Vector<std::size_t> due_routes_;
};

}  // namespace graft::detail
