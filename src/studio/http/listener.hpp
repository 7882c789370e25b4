#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "studio/http/timed_socket.hpp"

namespace graft::http {

/// A port on loopback, and the threads that serve it. Only a free thread accepts, so a flood of connections
/// waits in the system's queue and uses none of the game's descriptors.
class Listener {
public:
    using Serve = std::function<void(TimedSocket&)>;

    /// Throws if the port or the threads cannot be had.
    Listener(std::uint16_t port, Serve serve);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { stop(); }

    [[nodiscard]] std::uint16_t port() const noexcept { return port_; }

private:
    void work();
    /// Null if the server is stopping.
    std::unique_ptr<TimedSocket> accept();
    void stop() noexcept;

    Serve serve_;
    std::atomic<bool> stopping_ = false;
    /// Held by the thread that uses the loop and the acceptor.
    std::mutex accepting_;
    asio::io_context loop_{1};
    asio::basic_socket_acceptor<asio::ip::tcp, asio::io_context::executor_type> acceptor_{loop_};
    std::uint16_t port_ = 0;
    std::vector<std::thread> workers_;
};

}  // namespace graft::http
