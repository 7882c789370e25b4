#pragma once

#include <cstddef>
#include <cstdint>

#include "language/source/document.hpp"

namespace graft::detail {

/// The keywords of JSON Schema that judge one value without looking inside it: `type`, `enum`, `minimum`,
/// `maximum`, `minLength`, `minItems` and `maxItems`.
class FlatCheck {
public:
    /// `schema` must outlive it.
    explicit FlatCheck(JsonRef schema);

    [[nodiscard]] bool accepts(JsonRef value) const;

private:
    [[nodiscard]] bool is_in_range(JsonRef number) const;
    [[nodiscard]] bool is_a_choice(JsonRef value) const;

    /// One bit for each JsonKind that is allowed.
    std::uint32_t kinds_;
    // Null for a keyword that is absent.
    JsonRef choices_;
    JsonRef minimum_;
    JsonRef maximum_;
    std::size_t min_length_;
    std::size_t min_items_;
    std::size_t max_items_;
};

}  // namespace graft::detail
