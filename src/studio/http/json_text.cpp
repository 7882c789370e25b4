#include "studio/http/json_text.hpp"

namespace graft::http {

nlohmann::json read_json(std::string_view text, const nlohmann::json::parser_callback_t& keep) {
    return nlohmann::json::parse(text, keep, false);
}

std::string write_json(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace graft::http
