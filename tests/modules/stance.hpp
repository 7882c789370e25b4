// What two shared libraries of one game have in common. Each hides every symbol that is not marked.
#pragma once

#include <graft/graft.hpp>

namespace modules {

struct Stance {
    int height = 0;

    void serialize(graft::Archive& archive) { archive.field("height", height); }
    friend bool operator==(Stance, Stance) = default;
};

/// The first library registers the value types "stance" and "secret".
[[gnu::visibility("default")]] void add_value_types(graft::Registry<>& registry);

// The second library has the rest.

/// Rise writes one more than its param "from" to its output "to".
[[gnu::visibility("default")]] void add_rise(graft::Registry<>& registry);
/// Returns -1 if the key cannot be read as a Stance.
[[gnu::visibility("default")]] int height_in(graft::Blackboard keys);
/// It tries with a private type that has the name and size of the first library's.
[[gnu::visibility("default")]] bool can_read_secret(graft::Blackboard keys);

}  // namespace modules
