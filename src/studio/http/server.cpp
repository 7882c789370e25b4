#include "studio/http/server.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <exception>
#include <optional>
#include <utility>

#include "studio/http/limits.hpp"
#include "studio/http/listener.hpp"
#include "studio/http/screening.hpp"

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

void fill(httplib::Response& out, const Response& response) {
    out.status = response.status;
    out.set_content(response.body, response.type);
}

class SinkStream : public EventStream {
public:
    SinkStream(httplib::DataSink& sink, Listener& listener) : sink_(sink), listener_(listener) {}

    bool send(std::string_view data) override {
        std::string event = "data: ";
        for (std::size_t end = data.find_first_of("\r\n"); end != std::string_view::npos;
             end = data.find_first_of("\r\n")) {
            event.append(data.substr(0, end)).append("\ndata: ");
            data.remove_prefix(end + (data.substr(end, 2) == "\r\n" ? 2 : 1));
        }
        event.append(data).append("\n\n");
        return sink_.write(event.data(), event.size());
    }

    bool wait(std::chrono::milliseconds time) override { return listener_.wait(time) && sink_.is_writable(); }

private:
    httplib::DataSink& sink_;
    Listener& listener_;
};

}  // namespace

class Server::Router {
public:
    Router(std::uint16_t port, Routes routes) : routes_(std::move(routes)) {
        listener_.set_default_headers({
            {"Cache-Control", "no-store"},
            {"Content-Security-Policy",
             "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
            {"X-Content-Type-Options", "nosniff"},
        });
        listener_.set_pre_routing_handler(
            [this](const httplib::Request& request, httplib::Response& response) {
                using enum httplib::Server::HandlerResponse;
                return answer_from_head(request, response) ? Handled : Unhandled;
            });
        // Only the paths of routes_.post get this far, so the regex never meets a long one.
        listener_.Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
            fill(response, routes_.post.at(request.path)(request.body));
        });
        listener_.set_exception_handler([](const httplib::Request& /*request*/, httplib::Response& response,
                                           const std::exception_ptr& /*exception*/) {
            fill(response, {500, "the request could not be answered"});
        });
        listener_.start(port);
    }

    [[nodiscard]] std::uint16_t port() const noexcept { return listener_.port(); }

private:
    [[nodiscard]] const File* find_file(std::string_view path) const {
        const auto file = std::ranges::find_if(routes_.files, [&](const File& candidate) {
            return path == "/" ? candidate.path == "index.html"
                               : path.starts_with('/') && path.substr(1) == candidate.path;
        });
        return file == routes_.files.end() ? nullptr : &*file;
    }

    /// False for a request whose body is to be read.
    bool answer_from_head(const httplib::Request& request, httplib::Response& response) {
        const bool is_get = request.method == "GET";
        const File* file = is_get || request.method == "HEAD" ? find_file(request.path) : nullptr;
        if (const std::optional<Response> refusal = screen(request, port(), file != nullptr)) {
            fill(response, *refusal);
        } else if (file != nullptr) {
            fill(response, {200, std::string{file->bytes}, media_type(file->path)});
        } else if (is_get && routes_.get.contains(request.path)) {
            fill(response, routes_.get.at(request.path)());
        } else if (is_get && routes_.streams.contains(request.path)) {
            open_stream(routes_.streams.at(request.path), response);
        } else if (request.method == "POST" && routes_.post.contains(request.path)) {
            return false;
        } else {
            fill(response, {404, "there is no such route"});
        }
        return true;
    }

    void open_stream(const StreamHandler& handler, httplib::Response& response) {
        // Each stream holds a worker, so without a cap streams would hang every other request.
        if (open_streams_.fetch_add(1) >= limits::streams) {
            --open_streams_;
            fill(response, {503, "too many pages are open; the limit is " + std::to_string(limits::streams)});
            return;
        }
        const auto provide = [this, &handler](std::size_t /*offset*/, httplib::DataSink& sink) {
            // An exception that left here would end the process.
            try {
                SinkStream stream{sink, listener_};
                handler(stream);
            } catch (...) {
                return false;
            }
            sink.done();
            return true;
        };
        response.set_content_provider("text/event-stream", provide,
                                      [this](bool /*success*/) { --open_streams_; });
    }

    Routes routes_;
    std::atomic<int> open_streams_ = 0;
    Listener listener_;
};

Server::Server(std::uint16_t port, Routes routes) {
    [[maybe_unused]] const PipeSignalKeeper keeper;
    router_ = std::make_unique<Router>(port, std::move(routes));
}

Server::~Server() = default;

std::uint16_t Server::port() const noexcept {
    return router_->port();
}

std::string Server::url() const {
    return *this ? "http://127.0.0.1:" + std::to_string(port()) + '/' : "";
}

}  // namespace graft::http
