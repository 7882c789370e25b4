#pragma once

#include <string>
#include <string_view>

namespace graft::http {

/// Gives the first step of every path that a server answers, such as "/secret-3fa1…/". Without a `secret`, it
/// draws one of 128 bits from the system.
[[nodiscard]] std::string secret_root(std::string_view secret);

/// The time that it takes does not tell how much of `path` was right.
[[nodiscard]] bool is_below(std::string_view root, std::string_view path);

}  // namespace graft::http
