#pragma once

#include <chrono>
#include <cstddef>

namespace graft::http::limits {

/// The request line and headers. All loopback ports share their cookies, so it has room for all that a
/// browser keeps for one host: 180 of 4 KiB.
inline constexpr std::size_t head_bytes = std::size_t{1024} * 1024;
/// The names and values of the headers other than cookies.
inline constexpr std::size_t header_bytes = std::size_t{32} * 1024;
inline constexpr std::size_t body_bytes = std::size_t{64} * 1024;
/// For a whole request to arrive.
inline constexpr std::chrono::seconds request_time{2};
/// For a reader to take more bytes.
inline constexpr std::chrono::seconds stall_time{5};
/// A browser opens six connections to one server, and needs one for other requests.
inline constexpr int streams = 5;
inline constexpr std::size_t workers = streams + 7;

}  // namespace graft::http::limits
