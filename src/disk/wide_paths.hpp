// Windows names files with 16-bit units that need not be valid UTF-16, and the standard library refuses
// those.
#pragma once

#include <string>
#include <string_view>

namespace graft::detail {

/// UTF-8, in which a lone surrogate is encoded like any other character (WTF-8), so that no name is lost.
[[nodiscard]] std::string from_wide_path(std::u16string_view path);

/// The way back. A byte that is not UTF-8 is spelt out, as `<E9>`: Windows allows no such name, so the path
/// leads to no other file.
[[nodiscard]] std::u16string to_wide_path(std::string_view path);

}  // namespace graft::detail
