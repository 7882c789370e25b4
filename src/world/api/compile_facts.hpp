#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/compile.hpp>

#include "engine/compile/compilation.hpp"

namespace graft::detail {

/// What a CompileResult holds.
struct CompileFacts {
    /// First, since the rest points to its types.
    std::shared_ptr<CompilerCore> compiler;
    std::string path;
    DocumentMap documents;
    CompiledTree tree;
    Problems problems;
    Diagnostics diagnostics;
    /// Those of all its files, unless it has errors.
    std::vector<KeyDeclaration> globals;
    /// These are their keys, of any kind, that hold a tree or a list of trees.
    std::vector<KeyDeclaration> tree_keys;
    std::optional<Outline> outline;
};

}  // namespace graft::detail
