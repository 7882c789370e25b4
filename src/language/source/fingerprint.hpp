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

struct NodeHashes {
    Fingerprint fingerprint;
    /// A sorted hash for each param, key, transition and other setting of the node itself.
    Vector<std::uint32_t> settings;
};

/// Hashes the nodes, services and states of one document.
class Fingerprints {
public:
    /// Ask for inner nodes first: then none is hashed twice.
    [[nodiscard]] NodeHashes of(JsonRef node);

private:
    /// Who chose the names in an object: the format, the tree's author for keys, or anyone for data.
    enum class Names : std::uint8_t { Fields, Keys, Data };

    [[nodiscard]] static Names names_in(JsonRef member, Names of_parent);
    /// `of_member(JsonRef, Names)` hashes each field or item.
    template <class HashMember>
    [[nodiscard]] static Fingerprint hash_with(JsonRef value, Names names, const HashMember& of_member);
    [[nodiscard]] Fingerprint hash_of(JsonRef value, Names names) const;

    std::unordered_map<std::uint32_t, Fingerprint> nodes_;
};

/// Whether a member of `children` or `services` counts as absent.
[[nodiscard]] inline bool is_disabled(JsonRef member) {
    return member.find("disabled").is_true();
}

}  // namespace graft::detail
