#include "debug_serving.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>
#include <tuple>

namespace graft::cli {

namespace {

constexpr std::chrono::milliseconds between_frames{16};

volatile std::sig_atomic_t is_interrupted = 0;

}  // namespace

http::Address address_for(std::uint16_t port) {
    const char* const secret =
        std::getenv("GRAFT_SECRET");  // NOLINT(concurrency-mt-unsafe): nothing sets one.
    return {port, secret != nullptr ? secret : ""};
}

ExitStatus serve_until_interrupted(const http::Server& server, std::uint16_t port,
                                   const std::function<void()>& on_frame) {
    if (!server) {
        std::cerr << "graft: error: cannot listen on 127.0.0.1:" << port << "; choose another --port, or 0\n";
        return BadInput;
    }
    for (const int signal : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
    }
    std::cout << server.url() << '\n' << std::flush;
    std::cerr << "Open that address in a browser. Ctrl+C ends this.\n";
    for (; is_interrupted == 0; std::this_thread::sleep_for(between_frames)) {
        on_frame();
    }
    return Fine;
}

}  // namespace graft::cli
