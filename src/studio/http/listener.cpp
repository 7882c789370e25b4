#include "studio/http/listener.hpp"

#include <chrono>
#include <csignal>
#include <utility>

#ifndef _WIN32
#include <fcntl.h>
#endif

#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

/// Otherwise a program that the game starts would hold the port after the game has left it.
void close_on_exec(TimedSocket::Socket::native_handle_type socket) {
#ifdef _WIN32
    SetHandleInformation(reinterpret_cast<HANDLE>(static_cast<SOCKET>(socket)), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
}

/// The game's signals belong on the game's threads.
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

Listener::Listener(std::uint16_t port, Serve serve) : serve_(std::move(serve)) {
    acceptor_.open(asio::ip::tcp::v4());
    close_on_exec(acceptor_.native_handle());
#ifndef _WIN32
    // A port that a server has just left is free. On Windows it is so already, and the option would share a
    // port in use.
    acceptor_.set_option(asio::socket_base::reuse_address{true});
#endif
    acceptor_.bind({asio::ip::address_v4::loopback(), port});
    acceptor_.listen();
    port_ = acceptor_.local_endpoint().port();
    try {
        while (workers_.size() < limits::workers) {
            workers_.emplace_back([this] { work(); });
        }
    } catch (...) {
        stop();
        throw;
    }
}

void Listener::stop() noexcept {
    stopping_ = true;
    loop_.stop();
    for (std::thread& worker : workers_) {
        worker.join();
    }
}

void Listener::work() {
    block_signals();
    while (!stopping_) {
        try {
            if (const std::unique_ptr<TimedSocket> peer = accept()) {
                serve_(*peer);
            }
        } catch (...) {
            // The connection broke, or the process is out of descriptors or memory, which may last.
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
        }
    }
}

std::unique_ptr<TimedSocket> Listener::accept() {
    const std::scoped_lock lock{accepting_};
    // In this order, since the restart undoes a stop() that came before it.
    loop_.restart();
    if (stopping_) {
        return nullptr;
    }
    auto peer = std::make_unique<TimedSocket>(stopping_);
    ErrorCode error;
    acceptor_.async_accept(peer->socket(), [&error](const ErrorCode& outcome) { error = outcome; });
    loop_.run();
    // After a stop the call may still be pending, but nobody runs the loop again.
    if (stopping_) {
        return nullptr;
    }
    if (error) {
        throw boost::system::system_error{error};
    }
    close_on_exec(peer->socket().native_handle());
    peer->socket().set_option(asio::ip::tcp::no_delay{true});
    return peer;
}

}  // namespace graft::http
