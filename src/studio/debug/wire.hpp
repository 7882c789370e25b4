// The JSON that recordings hold and pages read. page/format.js and page/messages.js describe it.
#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "studio/debug/census.hpp"
#include "studio/debug/controls.hpp"
#include "studio/debug/history.hpp"

namespace graft::debug {

inline constexpr int recording_format = 1;

/// An id is text, since JavaScript's numbers cannot hold 64 bits.
[[nodiscard]] std::string id_text(AgentId agent);

[[nodiscard]] nlohmann::json tree_json(const TreeVersion& tree);
/// The page needs these for a recording of release 1.0, which has no traits.
[[nodiscard]] nlohmann::json builtin_traits_json();
/// Gives an object with `frames`, and `earlier` if any came before. Each frame leaves out what is the same as
/// in the one before it. `before` is the last that the reader has.
[[nodiscard]] nlohmann::json excerpt_json(const Excerpt& excerpt, const Frame* before);
[[nodiscard]] nlohmann::json roster_json(const Roster& roster);
/// The result has that agent's breakpoints.
[[nodiscard]] nlohmann::json controls_json(const Controls& controls, AgentId agent);

/// The excerpt has at least one frame.
[[nodiscard]] std::string write_recording(const std::string& agent_name, const Excerpt& excerpt);

}  // namespace graft::debug
