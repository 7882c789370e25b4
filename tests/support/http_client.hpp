#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace graft::testing {

/// A bare connection to a test's own server, which can say what no well-made client would.
class Connection {
public:
    explicit Connection(std::uint16_t port) {
        fcntl(socket_, F_SETFD, FD_CLOEXEC);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        const timeval patience{.tv_sec = 30, .tv_usec = 0};
        setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
            close(socket_);
            throw std::runtime_error{"the server is not listening"};
        }
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(socket_); }

    /// False once the server has hung up.
    bool write(std::string_view bytes) const {
        return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0;
    }

    /// Up to and with `ending`, or all that is left when the server hangs up.
    std::string read_until(std::string_view ending) {
        while (ending.empty() || unread_.find(ending) == std::string::npos) {
            std::string bytes(std::size_t{1} << 16U, '\0');
            const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
            if (count <= 0) {
                return take(unread_.size());
            }
            unread_.append(bytes, 0, static_cast<std::size_t>(count));
        }
        return take(unread_.find(ending) + ending.size());
    }
    /// Whether a read would find something at once.
    [[nodiscard]] bool has_unread() const {
        char byte = 0;
        return !unread_.empty() || recv(socket_, &byte, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
    }
    std::string read_all() { return read_until({}); }

private:
    std::string take(std::size_t size) {
        std::string taken = unread_.substr(0, size);
        unread_.erase(0, size);
        return taken;
    }

    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    std::string unread_;
};

/// The secret of the tests' servers.
inline constexpr const char* test_secret = "test";

/// A request's head, for a path below that secret. `headers` are whole lines.
inline std::string request_head(std::uint16_t port, std::string method_and_path,
                                const std::string& headers = "") {
    method_and_path.insert(method_and_path.find('/'), std::string{"/secret-"} + test_secret);
    return method_and_path + " HTTP/1.1\r\nHost: 127.0.0.1:" + std::to_string(port) + "\r\n" + headers +
           "\r\n";
}

inline std::string post_request(std::uint16_t port, const std::string& path, const std::string& body,
                                const std::string& headers = "") {
    return request_head(port, "POST " + path,
                        headers + "Content-Length: " + std::to_string(body.size()) + "\r\n") +
           body;
}

/// The whole answer.
inline std::string ask(std::uint16_t port, std::string_view request) {
    Connection connection{port};
    connection.write(request);
    return connection.read_all();
}

/// 0 if there was no answer.
inline int status_code(const std::string& answer) {
    return answer.starts_with("HTTP/1.1 ") ? std::stoi(answer.substr(9, 3)) : 0;
}

inline std::string body_of(const std::string& answer) {
    return answer.substr(answer.find("\r\n\r\n") + 4);
}

}  // namespace graft::testing
