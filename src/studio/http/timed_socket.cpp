#include "studio/http/timed_socket.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

/// The longest that a stop goes unnoticed by a connection that waits.
constexpr std::chrono::milliseconds between_stop_checks{20};

}  // namespace

bool TimedSocket::idle_until(Clock::time_point deadline) {
    std::array<char, 4096> discarded{};
    ErrorCode error;
    do {
        socket_.async_read_some(asio::buffer(discarded), Completion{&outcome_});
        await(deadline, error);
    } while (!error && Clock::now() < deadline);
    return !stopping_ && (!error || error == asio::error::operation_aborted);
}

void TimedSocket::finish() {
    socket_.shutdown(Socket::shutdown_send);
    std::ignore = idle_until(read_deadline_);
}

std::size_t TimedSocket::receive(asio::mutable_buffer buffer, ErrorCode& error) {
    if (Clock::now() >= read_deadline_) {
        error = asio::error::operation_aborted;
        return 0;
    }
    socket_.async_read_some(buffer, Completion{&outcome_});
    return await(read_deadline_, error);
}

std::size_t TimedSocket::await_write(ErrorCode& error) {
    return await(Clock::now() + limits::stall_time, error);
}

std::size_t TimedSocket::await(Clock::time_point deadline, ErrorCode& error) {
    loop_.restart();
    while (!loop_.stopped() && !stopping_ && Clock::now() < deadline) {
        loop_.run_until(std::min<Clock::time_point>(deadline, Clock::now() + between_stop_checks));
    }
    if (!loop_.stopped()) {
        socket_.cancel();
        loop_.run();
    }
    error = stopping_ ? ErrorCode{asio::error::operation_aborted} : outcome_.error;
    return outcome_.bytes;
}

}  // namespace graft::http
