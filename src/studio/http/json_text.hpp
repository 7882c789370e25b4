// JSON to and from the text of requests and responses.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace graft::http {

/// Returns a discarded value unless the text is JSON. `keep` may leave parts out.
[[nodiscard]] nlohmann::json read_json(std::string_view text,
                                       const nlohmann::json::parser_callback_t& keep = {});
/// Bytes that are not UTF-8, which a game's names and messages may hold, are replaced.
[[nodiscard]] std::string write_json(const nlohmann::json& value);

}  // namespace graft::http
