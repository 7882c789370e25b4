// The blackboard's built-in types, beside bool, integers, floats and std::string.
#pragma once

#include <cstdint>
#include <string>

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

/// The `tree` of tree files: a path as World::load() takes it, or empty for none. A SubTree can run it.
struct TreePath {
    std::string path{};

    friend bool operator==(const TreePath&, const TreePath&) = default;
};

}  // namespace graft
