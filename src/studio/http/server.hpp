#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "studio/http/file.hpp"
#include "studio/http/limits.hpp"

namespace graft::http {

struct Response {
    int status = 200;
    std::string body{};
    std::string type = "text/plain; charset=utf-8";
};

/// The sending end of server-sent events. Each call is false once the reader has left or stalled, or the
/// server is stopping: return from the handler then.
class EventStream {
public:
    virtual ~EventStream() = default;

    /// One `message` event. Blocks while the reader is behind, so hold no lock that the game needs.
    [[nodiscard]] virtual bool send(std::string_view data) = 0;
    [[nodiscard]] virtual bool wait(std::chrono::milliseconds time) = 0;
};

using PostHandler = std::function<Response(const std::string& body)>;
using StreamHandler = std::function<void(EventStream&)>;

/// What a server answers, by exact path below its secret, such as "/events". Handlers run on the server's
/// threads, several at once. One that throws gives status 500, or ends its stream.
struct Routes {
    /// Each at "/" and its path; index.html also at "/". Pages may load only these: no inline scripts or
    /// styles.
    std::span<const File> files{};
    std::map<std::string, std::function<Response()>> get{};
    std::map<std::string, PostHandler> post{};
    std::map<std::string, StreamHandler> streams{};
    /// The longest body that a post may have.
    std::size_t body_bytes = limits::body_bytes;
};

struct Address {
    /// With 0, a free one is picked.
    std::uint16_t port = 0;
    /// If it is empty, a random one is made.
    std::string secret{};
    /// If `port` is 0, this one is tried first.
    std::uint16_t usual_port = 0;
};

/// Serves one page within limits.hpp, to browsers on this machine that know its url(). Other sites' pages can
/// link to its files, and can do nothing else.
class Server {
public:
    /// Listens on 127.0.0.1 at once.
    Server(const Address& address, const Routes& routes);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Cuts every connection, and waits only for running handlers. Declare it after what they use.
    ~Server();

    /// False if the port could not be had.
    explicit operator bool() const noexcept { return port() != 0; }
    [[nodiscard]] std::uint16_t port() const noexcept;
    /// `http://127.0.0.1:PORT/secret-SECRET/`, or empty if it is not listening.
    [[nodiscard]] std::string url() const;

private:
    class Router;
    std::unique_ptr<Router> router_;
};

}  // namespace graft::http
