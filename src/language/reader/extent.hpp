// How big a tree is, in the terms of base/limits.hpp. It is known before subtrees are expanded, so that small
// files which would expand beyond memory are refused at once.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "language/source/document.hpp"

namespace graft::detail {

struct KeyDeclaration;
struct SourceNode;
struct SourceTransition;

struct Extent {
    std::size_t nodes = 0;
    std::size_t depth = 0;
    std::size_t parts = 0;
    /// These are among the parts.
    std::size_t services_and_states = 0;

    /// The message for the limit that it is past; empty if there is none.
    [[nodiscard]] std::string_view excess() const;
};

/// Adds the nodes, services and states at and below a file's root. It is far quicker than reading them.
/// Returns the one that takes `extent` past a limit, if any does.
[[nodiscard]] JsonRef survey(JsonRef root, Extent& extent);

/// What survey() leaves to count of one node: its keys, params and texts.
[[nodiscard]] std::size_t parts_of(const SourceNode& node);
[[nodiscard]] std::size_t parts_of(const SourceTransition& transition);
[[nodiscard]] std::size_t parts_of(const std::vector<KeyDeclaration>& keys);

}  // namespace graft::detail
