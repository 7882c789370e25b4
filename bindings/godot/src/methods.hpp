// GraftNative's methods. Only the addon's own scripts call them, with the arguments that each comment gives.
#pragma once

#include <cstddef>
#include <span>

#include "world.hpp"

namespace graft::godot {

class Arguments {
public:
    explicit Arguments(std::span<const void* const> addresses) : addresses_(addresses) {}

    /// Null past the last.
    [[nodiscard]] Variant operator[](std::size_t index) const {
        Variant copy;
        if (index < addresses_.size()) {
            engine.variant_new_copy(copy.address(), addresses_[index]);
        }
        return copy;
    }

private:
    std::span<const void* const> addresses_;
};

struct Method {
    const char* name;
    /// It throws if it is refused.
    Variant (*call)(World& world, Arguments arguments);
};

/// Gives true, or throws.
inline Variant done(graft_error error) {
    check(error);
    return Variant::flag(true);
}

[[nodiscard]] std::span<const Method> world_methods();
[[nodiscard]] std::span<const Method> agent_methods();
[[nodiscard]] std::span<const Method> task_methods();
[[nodiscard]] std::span<const Method> save_methods();

}  // namespace graft::godot
