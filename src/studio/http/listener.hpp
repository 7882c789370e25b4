#pragma once

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdint>
#include <mutex>
#include <set>
#include <thread>

#include <httplib.h>

namespace graft::http {

/// cpp-httplib's server, on loopback, with one bounded request a connection and a prompt stop.
class Listener : public httplib::Server {
public:
    Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() override;

    /// Call it once, after setting the handlers. On failure, port() stays 0.
    void start(std::uint16_t port);
    [[nodiscard]] std::uint16_t port() const noexcept { return port_; }
    /// Sleeps. False, at once, when the server is stopping.
    [[nodiscard]] bool wait(std::chrono::milliseconds time);

private:
    bool process_and_close_socket(socket_t socket) override;
    bool answer(httplib::Stream& socket);

    std::uint16_t port_ = 0;
    std::mutex mutex_;
    std::condition_variable stopped_;
    bool stopping_ = false;
    std::set<socket_t> connections_;
    std::thread thread_;
};

/// Puts back how the process handles SIGPIPE, which constructing a Listener changes. Hold one meanwhile.
class PipeSignalKeeper {
public:
#ifndef _WIN32
    PipeSignalKeeper() { sigaction(SIGPIPE, nullptr, &before_); }
    PipeSignalKeeper(const PipeSignalKeeper&) = delete;
    PipeSignalKeeper& operator=(const PipeSignalKeeper&) = delete;
    ~PipeSignalKeeper() { sigaction(SIGPIPE, &before_, nullptr); }

private:
    struct sigaction before_{};
#endif
};

}  // namespace graft::http
