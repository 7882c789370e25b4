#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "language/source/document.hpp"

namespace graft::detail {

/// Hashes of a node's JSON. Both ignore the order of fields and disabled members, and they are equal for a
/// node without notes. Saves hold them, so the method must never change.
struct Fingerprint {
    /// It ignores the notes: the fields `comment`, `editor` and `silence`.
    std::uint64_t plain = 0;
    /// What the saves of release 1.0 hold.
    std::uint64_t with_notes = 0;
};

/// Hashes the nodes, services and states of one document.
class Fingerprints {
public:
    /// Ask for inner nodes first: then none is hashed twice.
    [[nodiscard]] Fingerprint of(JsonRef node);
    /// A sorted hash for each param, key, transition and other setting of the node itself.
    [[nodiscard]] Vector<std::uint32_t> settings_of(JsonRef node) const;

private:
    /// Who chose the names in an object: the format, the tree's author for keys, or anyone for data.
    enum class Names : std::uint8_t { Fields, Keys, Data };

    [[nodiscard]] static Names names_in(JsonRef member, Names of_parent);
    [[nodiscard]] Fingerprint hash_of(JsonRef value, Names names) const;
    [[nodiscard]] Fingerprint hash_of_list(JsonRef list, Names names) const;

    std::unordered_map<std::uint32_t, Fingerprint> nodes_;
};

/// Whether a member of `children` or `services` counts as absent.
[[nodiscard]] inline bool is_disabled(JsonRef member) {
    return member.find("disabled").is_true();
}

}  // namespace graft::detail
