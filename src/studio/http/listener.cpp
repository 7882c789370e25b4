#include "studio/http/listener.hpp"

#include <algorithm>
#include <csignal>
#include <string>

#include "studio/http/bounded_stream.hpp"
#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

#ifdef _WIN32
constexpr int stop_sending = SD_SEND;
constexpr int stop_both = SD_BOTH;
#else
constexpr int stop_sending = SHUT_WR;
constexpr int stop_both = SHUT_RDWR;
#endif

/// A port in use is refused, and one that a server has just left is not. The library's default, SO_REUSEPORT,
/// lets two servers share a port. Windows needs no option: there SO_REUSEADDR shares the port too, and
/// SO_EXCLUSIVEADDRUSE keeps it for as long as closed connections linger.
void keep_port_to_itself([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
#endif
}

/// For this thread and those it starts. Writing to a reader that has left raises SIGPIPE, and the game's own
/// signals belong on the game's threads.
void block_signals() {
#ifndef _WIN32
    sigset_t signals;
    sigfillset(&signals);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
        sigdelset(&signals, fault);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
#endif
}

}  // namespace

Listener::Listener() {
    new_task_queue = [] { return new httplib::ThreadPool{limits::workers}; };
    set_socket_options(keep_port_to_itself);
    set_tcp_nodelay(true);
    set_read_timeout(limits::request_time);
    set_write_timeout(limits::stall_time);
}

void Listener::start(std::uint16_t port) {
    const std::string loopback = "127.0.0.1";
    if (port == 0) {
        port_ = static_cast<std::uint16_t>(std::max(bind_to_any_port(loopback), 0));
    } else if (bind_to_port(loopback, port)) {
        port_ = port;
    }
    if (port_ == 0) {
        return;
    }
    // The library's backlog of 5 drops connections, for a second, when a page asks for all its modules at
    // once. Windows ignores a second listen(), and goes by CPPHTTPLIB_LISTEN_BACKLOG alone.
    ::listen(svr_sock_, SOMAXCONN);
    thread_ = std::thread{[this] {
        block_signals();
        listen_after_bind();
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }};
    // A stop() before this would be lost.
    while (!is_running() && wait(std::chrono::milliseconds{1})) {
    }
}

Listener::~Listener() {
    if (!thread_.joinable()) {
        return;
    }
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
        for (const socket_t socket : connections_) {
            shutdown(socket, stop_both);
        }
    }
    stopped_.notify_all();
    stop();
    thread_.join();
}

bool Listener::wait(std::chrono::milliseconds time) {
    std::unique_lock lock{mutex_};
    return !stopped_.wait_for(lock, time, [this] { return stopping_; });
}

bool Listener::process_and_close_socket(socket_t socket) {
    std::unique_lock lock{mutex_};
    if (!stopping_) {
        connections_.insert(socket);
        lock.unlock();
        // Despite its name, this only wraps a socket in a Stream.
        httplib::detail::process_client_socket(socket, limits::request_time.count(), 0,
                                               limits::stall_time.count(), 0,
                                               [this](httplib::Stream& stream) { return answer(stream); });
        lock.lock();
        connections_.erase(socket);
    }
    return httplib::detail::close_socket(socket) == 0;
}

// One request only: on a kept connection, the unread body of a refused request would run as the next.
bool Listener::answer(httplib::Stream& socket) {
    BoundedStream stream{socket};
    bool closed = false;
    const bool answered =
        stream.accept_head() && process_request(stream, true, closed, [](httplib::Request& request) {
            // Bodies are taken as they are, never as forms; and on loopback, compressing only costs time.
            request.headers.erase("Content-Type");
            request.headers.erase("Accept-Encoding");
        });
    shutdown(socket.socket(), stop_sending);
    stream.drain();
    return answered;
}

}  // namespace graft::http
