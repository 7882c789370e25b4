#pragma once

#include <cstdint>
#include <unordered_map>

#include "language/source/document.hpp"

namespace graft::detail {

/// Hashes of one document's values, equal when the values are equal but for the order of fields and for
/// disabled members. Saves hold these hashes, so the method must never change.
class Fingerprints {
public:
    /// Ask for inner objects first: then none is hashed twice.
    [[nodiscard]] std::uint64_t of(JsonRef value);

private:
    [[nodiscard]] std::uint64_t hash_of(JsonRef value) const;

    std::unordered_map<std::uint32_t, std::uint64_t> objects_;
};

/// Whether a member of `children` or `services` counts as absent.
[[nodiscard]] inline bool is_disabled(JsonRef member) {
    return member.find("disabled").is_true();
}

}  // namespace graft::detail
