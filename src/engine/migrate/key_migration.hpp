#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/containers.hpp"
#include "engine/migrate/losses.hpp"
#include "engine/pair/pairing.hpp"
#include "language/link/key_transfer.hpp"
#include "language/link/linked_tree.hpp"

namespace graft::detail {

/// Carries agents' written keys from each old scope to the one that it has become.
class KeyMigration {
public:
    /// All four must outlive it.
    KeyMigration(const LinkedTree& before, const LinkedTree& after, const Pairing& pairing, Losses& losses);

    void carry(std::byte* old_block, std::byte* new_block);

private:
    struct OldKey {
        /// Null if its node is not kept.
        const KeyScope* new_scope;
        /// Made at its first loss.
        Losses::Tally* tally = nullptr;
    };

    [[nodiscard]] std::string why_lost(std::size_t number) const;

    const LinkedTree& before_;
    Losses& losses_;
    KeyTransfer transfer_;
    /// By the transfer's numbers.
    Vector<OldKey> old_keys_;
};

/// The node that declares a scope's keys or, for those of a file's `blackboard`, the file's root.
[[nodiscard]] Location location_of(const KeyScope& scope, const Vector<Node>& nodes);

}  // namespace graft::detail
