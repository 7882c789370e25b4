#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include <httplib.h>

namespace graft::http {

/// One request's bytes, within the limits of size and time. cpp-httplib reads a head of any size, and gives
/// its Range header to a recursive std::regex, before any handler can refuse; so the head is read here first.
class BoundedStream : public httplib::Stream {
public:
    explicit BoundedStream(httplib::Stream& socket) : socket_(socket) {}

    /// Call it first. False if the head did not arrive, or was answered with a refusal.
    [[nodiscard]] bool accept_head();
    /// Reads what the sender still sends, within the time limit: closing over unread bytes can lose the
    /// answer.
    void drain();

    ssize_t read(char* bytes, std::size_t size) override;
    ssize_t write(const char* bytes, std::size_t size) override { return socket_.write(bytes, size); }
    bool is_readable() const override { return position_ < received_.size() || socket_.is_readable(); }
    bool is_writable() const override { return socket_.is_writable(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const override {
        socket_.get_remote_ip_and_port(ip, port);
    }
    void get_local_ip_and_port(std::string& ip, int& port) const override {
        socket_.get_local_ip_and_port(ip, port);
    }
    socket_t socket() const override { return socket_.socket(); }

private:
    [[nodiscard]] bool receive();
    void refuse(const std::string& status);

    httplib::Stream& socket_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string received_;
    std::size_t position_ = 0;
};

}  // namespace graft::http
