#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <graft/outline.hpp>

#include "language/link/linked_tree.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/source/document.hpp"

namespace graft::detail {

/// What a compilation left of one tree.
struct OutlineSource {
    std::string path;
    /// Null if the files could not be expanded.
    const LinkedTree* tree;
    /// For each of its nodes, the JsonRef::index() of its text.
    std::span<const std::uint32_t> places;
    const DocumentMap& documents;
    bool has_errors;
};

/// The expanded nodes, with the members of their texts that the compiler left out: those that are disabled
/// and, after an error, those that it did not reach.
[[nodiscard]] Outline build_outline(const OutlineSource& source, TreeSchema& schema);

}  // namespace graft::detail
