#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "language/link/keys.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

/// What a save holds of one key or global.
struct SavedValue {
    const Json& declaration;
    const Json& value;
    /// Whether it was written. In a save of release 1.0 it is null, and any value but the default was.
    const Json& mark;

    /// Writes it to the key, which is null if its type is gone. If a written value cannot be read, returns
    /// why.
    [[nodiscard]] std::optional<std::string> restore(const KeySlot* key, std::byte* block,
                                                     const ReadRules& rules) const;
};

}  // namespace graft::detail
