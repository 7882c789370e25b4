#pragma once

#include <optional>
#include <span>
#include <string>

#include "world/save/saved_value.hpp"
#include "world/save/unpacker.hpp"

namespace graft::detail {

/// What a save holds, in the current format. Its rows stay as bytes, and the rest is JSON.
class SaveContents {
public:
    /// Both must outlive it.
    SaveContents(std::span<const std::byte> save, Verdict& verdict);

    [[nodiscard]] SavedValue fields() const { return {others_.json, rows_.verdict()}; }
    /// This is a list of rows. That of one agent's save has one.
    [[nodiscard]] Unpacker rows() const { return rows_; }
    /// It is null if the rows' fields have their own names.
    [[nodiscard]] const FieldNames* field_names() const { return names_ ? &*names_ : nullptr; }

private:
    UnpackedJson others_;
    Unpacker rows_;
    std::optional<FieldNames> names_;
    std::string upgraded_rows_;
};

}  // namespace graft::detail
