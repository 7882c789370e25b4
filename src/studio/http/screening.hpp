#pragma once

#include <cstdint>
#include <optional>

#include "studio/http/server.hpp"

namespace httplib {
struct Request;
}

namespace graft::http {

/// The refusal, if the request comes from another site or has a body that cannot be bounded. Judges by the
/// headers alone. `is_file` says that it asks for one of the page's files.
[[nodiscard]] std::optional<Response> screen(const httplib::Request& request, std::uint16_t port,
                                             bool is_file);

}  // namespace graft::http
