#include "debug_command.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <thread>
#include <tuple>

#include <nlohmann/json.hpp>

#include <graft/debug.hpp>

#include "debug_switches.hpp"
#include "language/source/paths.hpp"
#include "studio/debug/routes.hpp"
#include "studio/debug/wire.hpp"

namespace graft::cli {

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_frames{16};
constexpr std::uintmax_t most_recording_mebibytes = 256;

volatile std::sig_atomic_t is_interrupted = 0;

/// False, after saying why, if there is no address.
bool announce(const std::string& url, std::uint16_t port) {
    if (url.empty()) {
        std::cerr << "graft: error: cannot listen on 127.0.0.1:" << port << "; choose another --port, or 0\n";
        return false;
    }
    for (const int signal : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
    }
    std::cout << url << '\n' << std::flush;
    std::cerr << "Open that address in a browser. Ctrl+C ends this.\n";
    return true;
}

/// Ticks in real time, though no slower than once a second, and no faster than a frame.
void play_live(const scenario::Scenario& scenario, scenario::Stage& stage, debug::Debugger& debugger,
               const detail::Problems& problems) {
    const auto pace = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>{std::min(scenario.dt, 1.0)});
    scenario::Step step;
    step.json = scenario.document->root();
    std::set<std::string> reported;
    for (Clock::time_point due = Clock::now(); is_interrupted == 0;
         std::this_thread::sleep_for(between_frames)) {
        // A held world's ticks cost nothing, and let a step or an edit through at once.
        const Clock::time_point now = Clock::now();
        if (now < due && !stage.world().is_held()) {
            debugger.serve();
            continue;
        }
        due = std::clamp(due + pace, now, now + pace);
        stage.tick(step);
        // An edit can remove a key that a service's script writes.
        for (const Diagnostic& problem : problems.diagnostics()) {
            if (reported.insert(problem.to_string()).second) {
                std::cerr << problem << '\n';
            }
        }
    }
}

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
    const nlohmann::json header = nlohmann::json::parse(text, keep_only_format, false);
    if (header.is_discarded()) {
        return "the file is not a recording: it is cut short, or is not JSON in UTF-8";
    }
    const auto format = header.find(format_field);
    if (format == header.end() || !format->is_number_unsigned() || *format == 0) {
        return R"(the file is not a recording: it has no "graft_recording" number)";
    }
    if (*format > debug::recording_format) {
        return "the recording's format, " + format->dump() + ", needs a newer Graft";
    }
    return "";
}

}  // namespace

ExitStatus debug_scenario_command(const std::string& path, std::uint16_t port) {
    detail::Problems problems;
    const std::optional<scenario::Scenario> scenario =
        scenario::read_scenario(detail::disk_path(path), problems);
    scenario::Audience audience{std::cerr};
    std::optional<scenario::Stage> stage;
    if (scenario) {
        stage.emplace(*scenario, problems, scenario::Surroundings{audience}).reload_from_disk();
    }
    if (!stage || problems.has_errors() || !stage->start()) {
        audience.tell(problems.diagnostics());
        return BadInput;
    }

    const std::string file = scenario->tree.substr(scenario->tree.rfind('/') + 1);
    const auto name_of = [&](AgentId agent) {
        const std::string& name = std::ranges::find(stage->actors(), agent, &scenario::Actor::agent)->name;
        return name.empty() ? file.substr(0, file.find('.')) : name;
    };
    debug::Debugger debugger{stage->world(), {.port = port, .agent_name = name_of}};
    debugger.record(stage->world().agents().front());
    for (debug::Switch& leaf : switches_for(*scenario, *stage)) {
        debugger.add_switch(std::move(leaf));
    }
    if (!announce(debugger.url(), port)) {
        return BadInput;
    }
    play_live(*scenario, *stage, debugger, problems);
    return Fine;
}

ExitStatus debug_recording_command(const std::string& path, std::uint16_t port) {
    std::string text;
    if (const std::string fault = read_recording(path, text); !fault.empty()) {
        scenario::Audience{std::cerr}.tell(detail::one_error({path}, fault));
        return BadInput;
    }
    const http::Server server{port, debug::recording_routes(std::move(text))};
    if (!announce(server.url(), port)) {
        return BadInput;
    }
    while (is_interrupted == 0) {
        std::this_thread::sleep_for(between_frames);
    }
    return Fine;
}

}  // namespace graft::cli
