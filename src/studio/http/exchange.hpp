#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "studio/http/server.hpp"
#include "studio/http/timed_socket.hpp"

namespace graft::http {

namespace beast = boost::beast;

/// One request and its answer, within limits.hpp. A connection has only one, so the unread body of a refused
/// request cannot run as the next.
class Exchange : public EventStream {
public:
    Exchange(TimedSocket& peer, std::size_t body_limit);

    // These two give the refusal, if the request is malformed, too large or too slow.
    [[nodiscard]] std::optional<Response> read_head();
    [[nodiscard]] std::optional<Response> read_body();

    [[nodiscard]] const beast::http::request_header<>& head() const { return parser_.get(); }
    /// Without the query.
    [[nodiscard]] std::string path() const;
    [[nodiscard]] const std::string& body() const { return parser_.get().body(); }

    /// Throws if the reader has left or stalled.
    void respond(Response response);
    /// In place of respond(), before the first send().
    void begin_events();

    bool send(std::string_view data) override;
    bool wait(std::chrono::milliseconds time) override;

private:
    /// Skips cookies, which are other servers', and can be longer than a header that Beast stores.
    class Parser : public beast::http::request_parser<beast::http::string_body> {
        void on_field_impl(beast::http::field field, beast::string_view name, beast::string_view value,
                           ErrorCode& error) override;

        std::size_t header_bytes_ = 0;
    };

    [[nodiscard]] std::optional<Response> refusal_for(const ErrorCode& error) const;

    TimedSocket& peer_;
    std::size_t body_limit_;
    beast::flat_buffer received_;
    Parser parser_;
};

}  // namespace graft::http
