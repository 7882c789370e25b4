#pragma once

#include <map>
#include <vector>

#include "compile/binder.hpp"
#include "compile/globals.hpp"

namespace graft::detail {

/// Gives declared keys their scopes, and their places in an agent's block.
class ScopeBuilder {
public:
    ScopeBuilder(Program& program, GlobalLinker& globals, Problems& problems)
        : program_(program), globals_(globals), problems_(problems) {}

    /// A node's own keys; `outer` itself if it has none.
    [[nodiscard]] ScopeIndex add_node_scope(const std::vector<KeyDeclaration>& keys, NodeIndex owner,
                                            ScopeIndex outer);

    /// The top file's keys.
    [[nodiscard]] ScopeIndex add_top_scope(const SourceTree& file);
    /// One use of a subtree. Its params replace defaults, or make aliases of what `caller` sees.
    [[nodiscard]] ScopeIndex add_subtree_scope(const SourceTree& file, NodeIndex owner,
                                               const std::vector<Argument>& params, Binder& caller);

private:
    ScopeIndex open_scope(ScopeKind kind, NodeIndex owner, ScopeIndex outer);
    ScopeIndex close_scope(ScopeIndex scope);
    ScopeIndex globals_of(const SourceTree& file);
    void add_key(ScopeIndex scope, std::string_view name, const Value& initial);
    void add_entry(ScopeIndex scope, std::string_view name, const KeySlot& slot);

    Program& program_;
    GlobalLinker& globals_;
    Problems& problems_;
    std::map<const SourceTree*, ScopeIndex> global_scopes_;
};

}  // namespace graft::detail
