#pragma once

#include <cstdint>
#include <optional>

#include <boost/beast/http/message.hpp>

#include "studio/http/server.hpp"

namespace graft::http {

using RequestHead = boost::beast::http::request_header<>;

/// The refusal, if the request comes from another site or has a body of unstated size. Judges by the
/// headers alone. `is_file` says that it asks for one of the page's files.
[[nodiscard]] std::optional<Response> screen(const RequestHead& request, std::uint16_t port, bool is_file);

}  // namespace graft::http
