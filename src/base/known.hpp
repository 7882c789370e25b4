#pragma once

#include <cstdlib>
#include <utility>

namespace graft::detail {

/// The value of an optional that earlier work has filled. An empty one is a fault in Graft, and stops the
/// program.
template <class Optional>
[[nodiscard]] constexpr decltype(auto) known(Optional&& optional) {
    if (!optional.has_value()) {
        std::abort();
    }
    return *std::forward<Optional>(optional);
}

}  // namespace graft::detail
