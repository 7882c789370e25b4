#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "debug_scenario.hpp"
#include "debug_serving.hpp"
#include "disk/disk_paths.hpp"
#include "studio/debug/routes.hpp"
#include "studio/debug/studio.hpp"
#include "studio/debug/wire.hpp"
#include "studio/http/json_text.hpp"

namespace graft::cli {

namespace {

constexpr std::uintmax_t most_recording_mebibytes = 256;

/// What is wrong with the file, or nothing. The page checks its frames.
std::string read_recording(const std::string& path, std::string& text) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(detail::to_native(path), error);
    if (error) {
        return "cannot read the file: " + error.message();
    }
    if (size > most_recording_mebibytes << 20U) {
        return "the file is over the limit of " + std::to_string(most_recording_mebibytes) +
               " MiB for a recording";
    }
    text.resize(static_cast<std::size_t>(size));
    if (!std::ifstream{detail::to_native(path), std::ios::binary}.read(text.data(), std::ssize(text))) {
        return "cannot read the file; check its permissions";
    }
    constexpr const char* format_field = "graft_recording";
    const auto keep_only_format = [&](int depth, nlohmann::json::parse_event_t event,
                                      const nlohmann::json& parsed) {
        return event == nlohmann::json::parse_event_t::key ? parsed == format_field
                                                           : depth == 0 || (depth == 1 && parsed.is_number());
    };
    const nlohmann::json header = http::read_json(text, keep_only_format);
    if (header.is_discarded()) {
        return "the file is not a recording: it is cut short, or is not JSON in UTF-8";
    }
    const auto format = header.find(format_field);
    if (format == header.end() || !format->is_number_unsigned() || *format == 0) {
        return R"(the file is not a recording: it has no "graft_recording" number)";
    }
    if (*format > debug::recording_format) {
        return "the recording's format, " + http::write_json(*format) + ", needs a newer Graft";
    }
    return "";
}

}  // namespace

ExitStatus debug_scenario_command(const std::string& path, std::uint16_t port) {
    std::optional<LiveScenario> live;
    const http::Address address = address_for(port);
    // NOLINTNEXTLINE(misc-const-correctness): the scenario changes its session.
    debug::Studio studio{{.port = port,
                          .agent_name = [&](AgentId agent) { return live->name_of(agent); },
                          .secret = address.secret}};
    if (!live.emplace(detail::disk_path(path), disk_files(), studio.session).read()) {
        return BadInput;
    }
    return serve_until_interrupted(studio.server, port, [&] { live->play(); });
}

ExitStatus debug_recording_command(const std::string& path, std::uint16_t port) {
    std::string text;
    if (const std::string fault = read_recording(path, text); !fault.empty()) {
        scenario::Audience{std::cerr}.tell(detail::one_error({path}, fault));
        return BadInput;
    }
    const http::Server server{address_for(port), debug::recording_routes(std::move(text))};
    return serve_until_interrupted(server, port, [] {});
}

}  // namespace graft::cli
