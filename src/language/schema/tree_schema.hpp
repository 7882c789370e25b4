#pragma once

#include <memory>

#include "language/validate/validator.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// The JSON Schema of tree files that use the catalog's types.
[[nodiscard]] Json make_tree_schema(const Catalog& catalog);

/// That schema, ready for the loader: the same text that editors get decides what loads.
class TreeSchema {
public:
    /// The catalog must outlive it.
    explicit TreeSchema(const Catalog& catalog);
    ~TreeSchema();

    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    [[nodiscard]] Validator& validator() { return validator_; }

    /// The schema of a node or a service of that type.
    [[nodiscard]] JsonRef of(const NodeType& type) const;
    /// Whether the field is there, though nodes of that type have none of its name.
    [[nodiscard]] bool is_stray(JsonRef field, const NodeType& type) const;
    /// The schema of a literal in the place that `bindable` describes.
    [[nodiscard]] static JsonRef literal_part(JsonRef bindable);
    /// Frees all that it has made on demand.
    void forget_parts();

private:
    const Catalog& catalog_;
    Validator validator_;
    /// Made at the first use, since a tree uses few of a large game's types.
    mutable HashMap<const NodeType*, std::unique_ptr<const Document>> parts_;
};

/// What a type that is not registered is taken for, when the catalog assumes such types.
[[nodiscard]] const NodeType& assumed_leaf();
[[nodiscard]] const NodeType& assumed_service();

}  // namespace graft::detail
