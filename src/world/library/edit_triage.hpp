// Which edited trees can reload when others cannot.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "language/link/keys.hpp"

namespace graft::detail {

/// A tree whose files have changed, compiled on its own.
struct EditedTree {
    /// The identities of the changed files that it used, or would use.
    std::set<std::string> changed_files;
    std::vector<KeySlot> old_globals;
    std::vector<KeySlot> new_globals;
    bool is_refused = false;
};

/// Also refuses each tree that shares a changed file with a refused one, and each whose new globals disagree
/// with those that the world would be left with. `other_globals` are those of the trees that were not edited.
void spread_refusals(std::span<EditedTree> trees, std::span<const KeySlot> other_globals);

}  // namespace graft::detail
