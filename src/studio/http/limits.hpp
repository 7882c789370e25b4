#pragma once

#include <chrono>
#include <cstddef>

namespace graft::http::limits {

/// The request line and headers. It has room for cookies, which all loopback ports share.
inline constexpr std::size_t head_bytes = std::size_t{32} * 1024;
inline constexpr std::size_t body_bytes = std::size_t{64} * 1024;
/// For a whole request to arrive.
inline constexpr std::chrono::seconds request_time{2};
/// For a reader to take more bytes.
inline constexpr std::chrono::seconds stall_time{5};
/// A browser opens six connections to one server, and needs one for other requests.
inline constexpr int streams = 5;
inline constexpr std::size_t workers = streams + 7;

}  // namespace graft::http::limits
