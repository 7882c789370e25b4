#include "studio/http/screening.hpp"

#include <string>

namespace graft::http {

namespace {

/// Whether the header stands once, and is `prefix` and then this server's address.
bool names_this_server(const RequestHead& request, const std::string& header, const std::string& prefix,
                       std::uint16_t port) {
    const std::string value(request[header]);
    const std::string suffix = port == 80 ? "" : ':' + std::to_string(port);
    return request.count(header) == 1 &&
           (value == prefix + "127.0.0.1" + suffix || value == prefix + "localhost" + suffix);
}

/// Images and scripts are fetched without an Origin, but browsers still say whose page asks.
bool is_from_another_site(const RequestHead& request) {
    const auto site = request["Sec-Fetch-Site"];
    return !site.empty() && site != "none" && site != "same-origin";
}

std::optional<Response> screen_body(const RequestHead& request) {
    if (request.count("Transfer-Encoding") > 0 || request.count("Content-Encoding") > 0) {
        return Response{415, "the body must not be chunked or compressed"};
    }
    if (request.method() == boost::beast::http::verb::post && request.count("Content-Length") == 0) {
        return Response{411, "the request needs a Content-Length"};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Response> screen(const RequestHead& request, std::uint16_t port, bool is_file) {
    if (!names_this_server(request, "Host", "", port)) {
        return Response{403, "the Host must be 127.0.0.1 or localhost, with this server's port"};
    }
    const bool follows_link = is_file && request["Sec-Fetch-Dest"] == "document";
    if ((request.count("Origin") > 0 && !names_this_server(request, "Origin", "http://", port)) ||
        (is_from_another_site(request) && !follows_link)) {
        return Response{403, "requests from other sites' pages are refused"};
    }
    return screen_body(request);
}

}  // namespace graft::http
