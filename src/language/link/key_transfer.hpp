#pragma once

#include <concepts>
#include <cstddef>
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

    /// The new keys are not written yet, unless they share an old one's storage. Globals need no blocks.
    /// Returns the numbers of the old keys whose written values found no key, until the next call.
    std::span<const std::size_t> carry(std::byte* old_block, std::byte* new_block);

    /// Does the same for keys that are stored elsewhere. `write(from, to)` returns whether the value fits.
    template <std::predicate<const KeySlot&> IsWritten, class Write>
    std::span<const std::size_t> carry(const IsWritten& is_written, const Write& write) {
        std::size_t unplaced = 0;
        for (Source& source : sources_) {
            source.is_written = is_written(*source.key);
            source.is_placed = false;
            unplaced += source.is_written ? 1 : 0;
        }
        if (unplaced == 0) {
            return {};
        }
        const KeySlot* filled = nullptr;
        for (const auto [number, target] : routes_) {
            if (Source& source = sources_[number];
                source.is_written && target != filled && write(*source.key, *target)) {
                unplaced -= std::exchange(source.is_placed, true) ? 0 : 1;
                filled = target;
            }
        }
        lost_.clear();
        for (std::size_t number = 0; lost_.size() < unplaced; ++number) {
            if (sources_[number].is_written && !sources_[number].is_placed) {
                lost_.push_back(number);
            }
        }
        return lost_;
    }

    /// Old keys are numbered in the order in which they were added.
    [[nodiscard]] std::size_t old_key_count() const { return sources_.size(); }
    [[nodiscard]] const KeySlot& old_key(std::size_t number) const { return *sources_[number].key; }
    /// Whether a new key has its name, now or in `was`.
    [[nodiscard]] bool is_claimed(std::size_t number) const { return sources_[number].heir != nullptr; }
    /// The words that follow "because" in a warning.
    [[nodiscard]] std::string why_lost(std::size_t number) const;

private:
    struct Source {
        const KeySlot* key;
        /// The first new key that claims it.
        const KeySlot* heir = nullptr;
        // These two are for the carry in progress.
        bool is_written = false;
        bool is_placed = false;
    };
    struct Route {
        std::size_t source;
        const KeySlot* target;
    };

    void add_route(std::size_t source, const KeySlot& target);

    Vector<Source> sources_;
    /// Those of one target are together, the preferred one first.
    Vector<Route> routes_;
    Vector<std::size_t> lost_;
};

}  // namespace graft::detail
