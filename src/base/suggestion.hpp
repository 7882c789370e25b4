#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace graft::detail {

/// The known name that `typed` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view typed,
                                                           std::span<const std::string_view> known);

/// Whether that many letters added, dropped, replaced or swapped make one the other. Letter case is free.
[[nodiscard]] bool is_within_edits(std::string_view typed, std::string_view name, std::size_t edits);

/// `; did you mean "NAME"?`, or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known);

/// did_you_mean() or, when no name is close, `; expected "A" or "B"`.
[[nodiscard]] std::string suggest_or_list(std::string_view typed, std::span<const std::string_view> known);

}  // namespace graft::detail
