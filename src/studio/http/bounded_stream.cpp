#include "studio/http/bounded_stream.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

bool has_range_header(std::string_view head) {
    const auto matches = [](char any_case, char lower) {
        return any_case == lower || (any_case >= 'A' && any_case <= 'Z' && any_case - 'A' + 'a' == lower);
    };
    return !std::ranges::search(head, std::string_view{"\nrange:"}, matches).empty();
}

}  // namespace

bool BoundedStream::receive() {
    if (std::chrono::steady_clock::now() - start_ > limits::request_time) {
        return false;
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = socket_.read(bytes.data(), bytes.size());
    if (count > 0) {
        received_.append(bytes.data(), static_cast<std::size_t>(count));
    }
    return count > 0;
}

bool BoundedStream::accept_head() {
    constexpr std::string_view blank_line = "\r\n\r\n";
    while (received_.find(blank_line) == std::string::npos && received_.size() <= limits::head_bytes) {
        if (!receive()) {
            return false;
        }
    }
    const std::size_t size = received_.find(blank_line);
    if (size > limits::head_bytes) {
        refuse("431 Request Header Fields Too Large");
        return false;
    }
    if (has_range_header(std::string_view{received_}.substr(0, size))) {
        refuse("416 Range Not Satisfiable");
        return false;
    }
    return true;
}

void BoundedStream::refuse(const std::string& status) {
    socket_.write("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
}

ssize_t BoundedStream::read(char* bytes, std::size_t size) {
    if (position_ == received_.size() && !receive()) {
        return -1;
    }
    const std::size_t count = received_.copy(bytes, size, position_);
    position_ += count;
    return static_cast<ssize_t>(count);
}

void BoundedStream::drain() {
    position_ = 0;
    received_.clear();
    while (receive()) {
        received_.clear();
    }
}

}  // namespace graft::http
