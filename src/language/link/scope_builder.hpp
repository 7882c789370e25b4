#pragma once

#include <map>
#include <vector>

#include "base/block_space.hpp"
#include "language/link/binder.hpp"
#include "language/link/globals.hpp"

namespace graft::detail {

/// Gives declared keys their scopes, and their places in an agent's block.
class ScopeBuilder {
public:
    ScopeBuilder(LinkedTree& tree, BlockSpace& space, GlobalLinker& globals, Problems& problems)
        : tree_(tree), placer_(space), globals_(globals), problems_(problems) {}

    /// A node's own keys; `outer` itself if it has none.
    [[nodiscard]] ScopeIndex add_node_scope(const std::vector<KeyDeclaration>& keys, NodeIndex owner,
                                            ScopeIndex outer);

    /// The top file's keys.
    [[nodiscard]] ScopeIndex add_top_scope(const SourceTree& file);
    /// One use of a subtree. Its params become the owner's arguments, or aliases of what `caller` sees.
    [[nodiscard]] ScopeIndex add_subtree_scope(const SourceTree& file, NodeIndex owner,
                                               const std::vector<Argument>& params, Binder& caller);

    /// Gives a node a key that no file can name.
    KeySlot& add_private_key(NodeIndex owner, const std::string& name, const ValueType& type);

private:
    ScopeIndex open_scope(ScopeKind kind, NodeIndex owner, ScopeIndex outer);
    ScopeIndex close_scope(ScopeIndex scope);
    /// Returns the scope from which the look-up goes on after the file's `blackboard`.
    ScopeIndex globals_of(const SourceTree& file);
    ScopeIndex add_world_scope(ScopeKind kind, const std::vector<KeyDeclaration>& keys, ScopeIndex outer);
    const KeySlot& add_key(ScopeIndex scope, const KeyDeclaration& key, const Value& initial);
    void add_entry(ScopeIndex scope, std::string_view name, const KeySlot& slot);

    LinkedTree& tree_;
    KeyPlacer placer_;
    GlobalLinker& globals_;
    Problems& problems_;
    std::map<const SourceTree*, ScopeIndex> global_scopes_;
};

}  // namespace graft::detail
