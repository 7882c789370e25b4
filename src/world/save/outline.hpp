// What a save holds of a tree: enough to pair it with a later version, and to make sense of agents' state.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "engine/program/program.hpp"
#include "language/source/document.hpp"
#include "types/catalog.hpp"
#include "world/save/packer.hpp"

namespace graft::detail {

// These two add fields to an open map.

void write_outline(const Program& program, Packer& map);

/// The name, `was`, type and default of a key or a global.
void write_declaration(const KeySlot& key, Packer& map);
/// Reads those, but leaves `initial` null if the game no longer has the type.
[[nodiscard]] KeySlot read_declaration(const Json& saved, const Catalog& catalog);

struct SavedKey {
    /// Null if the game no longer has its type.
    const KeySlot* slot;
    const Json* declaration;
    ScopeIndex scope;
};

/// A saved outline as a program that is laid out but has no code. A saved agent is read into a block of it,
/// and then migrated like any other. Types that the game no longer has become stand-ins, which pair with
/// nothing.
class Skeleton {
public:
    /// Throws if the outline is not sound. The outline must outlive it. `current` is the tree as it is now.
    Skeleton(const Json& outline, const Program& current, const Catalog& catalog, std::size_t entity_size);
    Skeleton(const Skeleton&) = delete;
    Skeleton& operator=(const Skeleton&) = delete;

    [[nodiscard]] const Program& program() const { return program_; }
    /// In the order saved.
    [[nodiscard]] const std::vector<SavedKey>& keys() const { return keys_; }

private:
    void add_node(const Json& saved, const Json& files, std::vector<NodeIndex>& ancestors);
    void add_key(const Json& saved);
    void upgrade_hashes(const Program& current);
    [[nodiscard]] const NodeType& type_of(const Json& saved);

    const Catalog& catalog_;
    std::deque<NodeType> stand_ins_;
    Program program_;
    KeyPlacer placer_{program_.layout};
    std::vector<SavedKey> keys_;
};

}  // namespace graft::detail
