#pragma once

#include <cstddef>
#include <string_view>

#include <graft/diagnostics.hpp>

namespace graft::detail {

/// The line of `text` that holds `offset`, made fit for a terminal. Takes constant time, however long the
/// line.
[[nodiscard]] Excerpt excerpt_at(std::string_view text, std::size_t offset);

}  // namespace graft::detail
