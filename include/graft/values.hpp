// The blackboard's built-in types, beside bool, integers, floats and std::string.
#pragma once

#include <cstdint>

namespace graft {

/// The `vec3` of tree files.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// The `entity` of tree files: any 64-bit id of the game's, as in `EntityId{42}`.
enum class EntityId : std::uint64_t { None = 0 };

}  // namespace graft
