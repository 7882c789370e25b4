// What a save holds of a tree: enough to pair it with a later version, and to make sense of agents' state.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "engine/program/program.hpp"
#include "language/source/document.hpp"
#include "types/catalog.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

// These two add fields to an open map.

void write_outline(const Program& program, Packer& map);

/// The name, `was`, type and default of a key or a global.
void write_declaration(const KeySlot& key, Packer& map);
/// Reads those, but leaves `initial` null if the game no longer has the type.
[[nodiscard]] KeySlot read_declaration(SavedValue saved, const Catalog& catalog);

struct SavedKey {
    /// Null if the game no longer has its type.
    const KeySlot* slot;
    SavedValue declaration;
    ScopeIndex scope;
};

/// A saved outline as a program that is laid out but has no code. A saved agent is read into a block of it,
/// and then migrated like any other. Types that the game no longer has become stand-ins, which pair with
/// nothing.
class Skeleton {
public:
    /// The outline must outlive it. If that is refused, the skeleton is of no use. `current` is the tree as
    /// it is now.
    Skeleton(SavedValue outline, const Program& current, const Catalog& catalog, std::size_t entity_size);
    Skeleton(const Skeleton&) = delete;
    Skeleton& operator=(const Skeleton&) = delete;

    [[nodiscard]] const Program& program() const { return program_; }
    /// In the order saved.
    [[nodiscard]] const std::vector<SavedKey>& keys() const { return keys_; }

private:
    void add_node(SavedValue saved, SavedValue files, std::vector<NodeIndex>& ancestors);
    /// Puts the node among those of its parent.
    void adopt(NodeIndex index, std::vector<NodeIndex>& ancestors, Verdict& verdict);
    void add_key(SavedValue saved);
    void upgrade_hashes(const Program& current);
    [[nodiscard]] const NodeType& type_of(SavedValue saved);

    const Catalog& catalog_;
    std::deque<NodeType> stand_ins_;
    Program program_;
    KeyPlacer placer_{program_.layout};
    std::vector<SavedKey> keys_;
};

}  // namespace graft::detail
