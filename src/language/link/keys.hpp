#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include <graft/diagnostics.hpp>

#include "base/block_space.hpp"
#include "base/string.hpp"
#include "language/expr/term.hpp"
#include "language/link/node.hpp"
#include "language/source/kept_diagnostics.hpp"

namespace graft::detail {

/// A node keeps such a key for itself. No file can name it, and its loss is no news.
[[nodiscard]] inline bool is_private_key(std::string_view name) {
    return name.starts_with('#');
}

/// One key with storage of its own.
struct KeySlot {
    String name;
    /// Its `was`.
    Vector<String> former_names;
    Value initial;
    /// Its type is null if the declaration was refused.
    KeyRef ref;
    ScopeIndex scope = no_scope;
    /// For a global: its value and its mark, shared by every tree that declares it, and one such declaration.
    Value global;
    std::shared_ptr<std::byte> global_mark;
    KeptLocation declared_at;
    /// World::forget_entities() leaves it alone, since its node must notice the change of the original.
    bool is_for_comparing = false;

    /// A shared key is declared as a global is, but that storage only ever holds its default.
    [[nodiscard]] bool is_shared() const { return ref.shared_name != 0; }
};

/// Gives keys their places in an agent's block, with their marks packed into a few bytes among them.
class KeyPlacer {
public:
    explicit KeyPlacer(BlockSpace& space) : space_(space) {}

    [[nodiscard]] KeyRef place(const ValueType& type);

private:
    BlockSpace& space_;
    std::uint64_t count_ = 0;
    /// Counted in bits from the start of the block.
    std::uint64_t next_mark_ = 0;
    std::uint64_t marks_end_ = 0;
};

enum class ScopeKind : std::uint8_t { Node, File, Shared, Globals };

/// The keys of one `blackboard`, `shared` or `globals` object, in one use of its file.
struct KeyScope {
    struct Entry {
        std::uint64_t hash;
        String name;
        /// For an alias, a slot of the caller's.
        const KeySlot* slot;
    };

    ScopeKind kind = ScopeKind::Node;
    /// The node that declares it or, for a file's, the SubTree that uses the file.
    NodeIndex owner = no_node;
    ScopeIndex outer = no_scope;
    /// The scope of its file's `blackboard`.
    ScopeIndex file = no_scope;
    /// Sorted by hash.
    Vector<Entry> entries;

    [[nodiscard]] const KeySlot* find(std::uint64_t hash) const;
};

struct KeyTable {
    Deque<KeySlot> slots;
    Vector<KeyScope> scopes;
    /// The top file's `blackboard`.
    ScopeIndex top = no_scope;

    /// Looks in `scope`, then outwards.
    [[nodiscard]] const KeySlot* find(ScopeIndex scope, std::uint64_t hash) const;
    [[nodiscard]] std::vector<std::string_view> names_visible_from(ScopeIndex scope) const;
};

}  // namespace graft::detail
