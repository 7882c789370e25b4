// What Graft refuses. docs/format.md lists the same figures.
#pragma once

#include <cstddef>

namespace graft::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t json_depth = 1024;
inline constexpr std::size_t node_depth = 256;
inline constexpr std::size_t nodes = 200'000;
/// All but the nodes themselves, with subtrees expanded. Each thing counts roughly by the memory that it
/// takes.
inline constexpr std::size_t parts = 5'000'000;
inline constexpr std::size_t parts_in_service_or_state = 10;
inline constexpr std::size_t parts_in_key_or_transition = 3;
inline constexpr std::size_t expression_bytes_in_part = 4;
inline constexpr std::size_t text_bytes_in_part = 16;
/// In a nodes file or a scenario.
inline constexpr std::size_t node_types = 50'000;
inline constexpr std::size_t value_types = 1000;
inline constexpr std::size_t choices = 1'000;
inline constexpr std::size_t declared_params = 1000;
inline constexpr std::size_t scenario_agents = 1000;
inline constexpr std::size_t expression_length = 4096;
inline constexpr std::size_t expression_depth = 64;
/// An agent with so many events pending takes more only if its tree names them, up to as many named ones.
inline constexpr std::size_t event_quota = 256;
/// No mailbox takes more than this.
inline constexpr std::size_t pending_events = 2 * event_quota;
/// Events with `keep` that a tick has seen come on top of those.
inline constexpr std::size_t visible_events = pending_events + event_quota;
inline constexpr std::size_t event_fields = 64;
inline constexpr std::size_t reported_problems = 500;

}  // namespace graft::detail::limits
