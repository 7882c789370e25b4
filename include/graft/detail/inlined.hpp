// What Registry's templates add to a definition, so that a tick is one call with the game's code inlined.
#pragma once

#include <cstddef>

#include <graft/detail/op.hpp>

namespace graft::detail {

/// What a tree file gave a param. `literal` points to its stored type.
struct ParamSource {
    const void* literal = nullptr;
    const Term* binding = nullptr;
    const KeyRef* key = nullptr;
};

/// A param that is a member of the type's struct.
struct InlinedParam {
    std::size_t offset = 0;
    /// Null for a DynamicParam.
    void (*connect)(void* member, const ParamSource& source) = nullptr;
    /// The member is a `float`, so its default and range are shown with no more digits than that has.
    bool is_single_precision = false;
};

/// A type that is a struct, of which `user` is the prototype.
struct InlinedHooks {
    /// Each node in a tree gets a copy of the prototype, with its params set.
    void (*clone)(void* place, const void* prototype) = nullptr;
    void (*destroy)(void* node) = nullptr;
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// The function that starts and ticks one such copy.
    TickFunction (*tick_of)(const void* node) = nullptr;
    /// What the game passed to `.on_end()` and `.refuses()`.
    const void* end = nullptr;
    const void* refuses = nullptr;
};

}  // namespace graft::detail
