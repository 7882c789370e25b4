#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>

#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace graft::http {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

/// A socket whose blocking calls fail at a time limit, or when the server stops. Asio has limits only for
/// asynchronous calls, so each call runs one on an event loop of the socket's own.
class TimedSocket {
public:
    using Clock = std::chrono::steady_clock;
    using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

    explicit TimedSocket(const std::atomic<bool>& stopping) : stopping_(stopping) {}

    [[nodiscard]] Socket& socket() { return socket_; }
    /// Reads fail from then on, however many bytes keep coming.
    void set_read_deadline(Clock::time_point deadline) { read_deadline_ = deadline; }
    /// Sleeps, and discards what arrives. False, at once, when the peer has left or the server is stopping.
    [[nodiscard]] bool idle_until(Clock::time_point deadline);
    /// Ends the answer, and reads what the peer still sends: closing over unread bytes can lose the answer.
    void finish();

    // Asio's SyncReadStream and SyncWriteStream. Beast asks for the forms that throw, but calls the others.
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, ErrorCode& error) {
        return receive(*asio::buffer_sequence_begin(buffers), error);
    }
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
        socket_.async_write_some(buffers, Completion{&outcome_});
        return await_write(error);
    }
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers);

private:
    struct Outcome {
        ErrorCode error;
        std::size_t bytes = 0;
    };
    struct Completion {
        Outcome* outcome;
        void operator()(const ErrorCode& error, std::size_t bytes) const { *outcome = {error, bytes}; }
    };

    std::size_t receive(asio::mutable_buffer buffer, ErrorCode& error);
    std::size_t await_write(ErrorCode& error);
    /// Runs the call that was started. One that is still waiting at the deadline gives `operation_aborted`.
    std::size_t await(Clock::time_point deadline, ErrorCode& error);

    const std::atomic<bool>& stopping_;
    asio::io_context loop_{1};
    Socket socket_{loop_};
    Clock::time_point read_deadline_;
    Outcome outcome_;
};

}  // namespace graft::http
