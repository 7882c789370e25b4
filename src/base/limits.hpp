// What Graft refuses. docs/format.md lists the same figures.
#pragma once

#include <cstddef>

namespace graft::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t json_depth = 1024;
inline constexpr std::size_t node_depth = 256;
inline constexpr std::size_t nodes = 200'000;
/// Keys, params, services, states and transitions, with every 4 bytes of expression text counting as one.
inline constexpr std::size_t parts = 5'000'000;
inline constexpr std::size_t expression_length = 4096;
inline constexpr std::size_t expression_depth = 64;
inline constexpr std::size_t pending_events = 256;
inline constexpr std::size_t reported_problems = 500;

}  // namespace graft::detail::limits
