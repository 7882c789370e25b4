#include "studio/http/screening.hpp"

#include <charconv>
#include <string>
#include <system_error>

#include <httplib.h>

#include "studio/http/limits.hpp"

namespace graft::http {

namespace {

/// Whether the header stands once, and is `prefix` and then this server's address.
bool names_this_server(const httplib::Request& request, const std::string& header, const std::string& prefix,
                       std::uint16_t port) {
    const std::string value = request.get_header_value(header);
    const std::string suffix = port == 80 ? "" : ':' + std::to_string(port);
    return request.get_header_value_count(header) == 1 &&
           (value == prefix + "127.0.0.1" + suffix || value == prefix + "localhost" + suffix);
}

/// Images and scripts are fetched without an Origin, but browsers still say whose page asks.
bool is_from_another_site(const httplib::Request& request) {
    const std::string site = request.get_header_value("Sec-Fetch-Site");
    return !site.empty() && site != "none" && site != "same-origin";
}

std::optional<Response> screen_body(const httplib::Request& request) {
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
        return Response{415, "the body must not be chunked or compressed"};
    }
    if (request.method != "POST") {
        return std::nullopt;
    }
    const std::string text = request.get_header_value("Content-Length");
    std::uint64_t length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (request.get_header_value_count("Content-Length") != 1 || error != std::errc{} ||
        end != text.data() + text.size()) {
        return Response{411, "the request needs one valid Content-Length"};
    }
    if (length > limits::body_bytes) {
        return Response{413,
                        "the body is over the limit of " + std::to_string(limits::body_bytes) + " bytes"};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Response> screen(const httplib::Request& request, std::uint16_t port, bool is_file) {
    if (!names_this_server(request, "Host", "", port)) {
        return Response{403, "the Host must be 127.0.0.1 or localhost, with this server's port"};
    }
    const bool follows_link = is_file && request.get_header_value("Sec-Fetch-Dest") == "document";
    if ((request.has_header("Origin") && !names_this_server(request, "Origin", "http://", port)) ||
        (is_from_another_site(request) && !follows_link)) {
        return Response{403, "requests from other sites' pages are refused"};
    }
    return screen_body(request);
}

}  // namespace graft::http
