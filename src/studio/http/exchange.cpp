#include "studio/http/exchange.hpp"

#include <utility>

#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

using Message = beast::http::response<beast::http::string_body>;

Message start_message(int status, const std::string& type) {
    Message message;
    message.result(static_cast<unsigned>(status));
    message.set("Content-Type", type);
    message.set("Connection", "close");
    message.set("Cache-Control", "no-store");
    message.set("Content-Security-Policy",
                "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'");
    message.set("X-Content-Type-Options", "nosniff");
    message.set("Referrer-Policy", "same-origin");
    return message;
}

void write_message(TimedSocket& peer, Message message) {
    beast::http::write(peer, message);
}

}  // namespace

void Exchange::Parser::on_field_impl(beast::http::field field, beast::string_view name,
                                     beast::string_view value, ErrorCode& error) {
    if (field == beast::http::field::cookie) {
        return;
    }
    header_bytes_ += name.size() + value.size();
    if (header_bytes_ > limits::header_bytes) {
        error = beast::http::error::header_limit;
    } else {
        get().insert(name, value);
    }
}

Exchange::Exchange(TimedSocket& peer, std::size_t body_limit)
    : peer_(peer), body_limit_(body_limit), received_(limits::head_bytes) {
    peer_.set_read_deadline(TimedSocket::Clock::now() + limits::request_time);
    parser_.header_limit(limits::head_bytes);
    parser_.body_limit(body_limit);
}

std::optional<Response> Exchange::refusal_for(const ErrorCode& error) const {
    if (!error) {
        return std::nullopt;
    }
    if (error == beast::http::error::header_limit || error == beast::http::error::buffer_overflow) {
        return Response{431, "the headers are over the limit of " + std::to_string(limits::header_bytes) +
                                 " bytes, or " + std::to_string(limits::head_bytes) + " with cookies"};
    }
    if (error == beast::http::error::body_limit) {
        return Response{413, "the body is over the limit of " + std::to_string(body_limit_) + " bytes"};
    }
    if (error == asio::error::operation_aborted) {
        return Response{408, "the request did not arrive in time"};
    }
    return Response{400, "the request is malformed: " + error.message()};
}

std::optional<Response> Exchange::read_head() {
    ErrorCode error;
    beast::http::read_header(peer_, received_, parser_, error);
    return refusal_for(error);
}

std::optional<Response> Exchange::read_body() {
    ErrorCode error;
    // Beast reads only as much at a time as the buffer has room for.
    received_.reserve(limits::body_bytes);
    beast::http::read(peer_, received_, parser_, error);
    return refusal_for(error);
}

std::string Exchange::path() const {
    const beast::string_view target = head().target();
    return std::string(target.substr(0, target.find('?')));
}

void Exchange::respond(Response response) {
    // A browser opens connections ahead of need, and must not take a refusal for its next request's answer.
    if (!parser_.got_some()) {
        return;
    }
    Message message = start_message(response.status, response.type);
    message.content_length(response.body.size());
    if (head().method() != beast::http::verb::head) {
        message.body() = std::move(response.body);
    }
    write_message(peer_, std::move(message));
}

void Exchange::begin_events() {
    write_message(peer_, start_message(200, "text/event-stream"));
}

bool Exchange::send(std::string_view data) {
    std::string event = "data: ";
    for (std::size_t end = data.find_first_of("\r\n"); end != std::string_view::npos;
         end = data.find_first_of("\r\n")) {
        event.append(data.substr(0, end)).append("\ndata: ");
        data.remove_prefix(end + (data.substr(end, 2) == "\r\n" ? 2 : 1));
    }
    event.append(data).append("\n\n");
    ErrorCode error;
    asio::write(peer_, asio::buffer(event), error);
    return !error;
}

bool Exchange::wait(std::chrono::milliseconds time) {
    return peer_.idle_until(TimedSocket::Clock::now() + time);
}

}  // namespace graft::http
