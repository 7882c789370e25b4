#include "studio/http/server.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <optional>
#include <utility>

#include "studio/http/exchange.hpp"
#include "studio/http/limits.hpp"
#include "studio/http/listener.hpp"
#include "studio/http/screening.hpp"
#include "studio/http/secret.hpp"

namespace graft::http {

namespace {

std::string media_type(std::string_view path) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{{
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
    }};
    for (const auto& [ending, type] : types) {
        if (path.ends_with(ending)) {
            return std::string{type};
        }
    }
    return "application/octet-stream";
}

template <class Handler, class... Arguments>
Response call_handler(const Handler& handler, const Arguments&... arguments) {
    try {
        return handler(arguments...);
    } catch (...) {
        return {500, "the request could not be answered"};
    }
}

/// Counts one more for as long as it lasts.
class Counted {
public:
    explicit Counted(std::atomic<int>& count) : count_(count), rank_(++count) {}
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;
    ~Counted() { --count_; }

    [[nodiscard]] int rank() const { return rank_; }

private:
    std::atomic<int>& count_;
    int rank_;
};

}  // namespace

class Server::Router {
public:
    Router(std::uint16_t port, std::string_view secret, Routes routes)
        : root_(secret_root(secret)),
          routes_(std::move(routes)),
          listener_(port, [this](TimedSocket& peer) { serve(peer); }) {}

    [[nodiscard]] std::uint16_t port() const noexcept { return listener_.port(); }
    [[nodiscard]] const std::string& root() const noexcept { return root_; }

private:
    [[nodiscard]] const File* find_file(std::string_view path) const {
        const auto file = std::ranges::find_if(routes_.files, [&](const File& candidate) {
            return path == "/" ? candidate.path == "index.html"
                               : path.starts_with('/') && path.substr(1) == candidate.path;
        });
        return file == routes_.files.end() ? nullptr : &*file;
    }

    void serve(TimedSocket& peer) {
        Exchange exchange{peer, routes_.body_bytes};
        std::optional<Response> response = exchange.read_head();
        if (!response) {
            response = route(exchange);
        }
        if (response) {
            exchange.respond(std::move(*response));
        }
        peer.finish();
    }

    /// Nothing if the answer was a stream, which has ended.
    std::optional<Response> route(Exchange& exchange) {
        using beast::http::verb;
        const verb method = exchange.head().method();
        if (!is_below(root_, exchange.path())) {
            return Response{403,
                            "this address lacks the secret of this run; open the one that the program gave"};
        }
        const std::string path = exchange.path().substr(root_.size() - 1);
        const File* file = method == verb::get || method == verb::head ? find_file(path) : nullptr;
        if (std::optional<Response> refusal = screen(exchange.head(), port(), file != nullptr)) {
            return refusal;
        }
        if (file != nullptr) {
            return Response{200, std::string{file->bytes}, media_type(file->path)};
        }
        if (method == verb::get && routes_.get.contains(path)) {
            return call_handler(routes_.get.at(path));
        }
        if (method == verb::get && routes_.streams.contains(path)) {
            return stream(routes_.streams.at(path), exchange);
        }
        if (method == verb::post && routes_.post.contains(path)) {
            const std::optional<Response> refusal = exchange.read_body();
            return refusal ? *refusal : call_handler(routes_.post.at(path), exchange.body());
        }
        return Response{404, "there is no such route"};
    }

    std::optional<Response> stream(const StreamHandler& handler, Exchange& exchange) {
        // Each stream holds a worker, so without a cap streams would hang every other request.
        const Counted open{open_streams_};
        if (open.rank() > limits::streams) {
            return Response{503, "too many pages are open; the limit is " + std::to_string(limits::streams)};
        }
        exchange.begin_events();
        handler(exchange);
        return std::nullopt;
    }

    std::string root_;
    Routes routes_;
    std::atomic<int> open_streams_ = 0;
    Listener listener_;
};

Server::Server(const Address& address, const Routes& routes) {
    for (const std::uint16_t port : {address.port != 0 ? address.port : address.usual_port, address.port}) {
        try {
            router_ = std::make_unique<Router>(port, address.secret, routes);
            return;
        } catch (const std::exception&) {
            router_ = nullptr;
        }
    }
}

Server::~Server() = default;

std::uint16_t Server::port() const noexcept {
    return router_ ? router_->port() : 0;
}

std::string Server::url() const {
    return *this ? "http://127.0.0.1:" + std::to_string(port()) + router_->root() : "";
}

}  // namespace graft::http
