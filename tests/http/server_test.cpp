#include "studio/http/server.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <future>
#include <list>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>

#include <doctest/doctest.h>
#include <fcntl.h>

#include "studio/http/limits.hpp"
#include "support/http_client.hpp"

namespace graft::testing {

namespace {

using namespace std::chrono_literals;

constexpr std::array site_files{http::File{"index.html", "<p>page"}, http::File{"lib/main.js", "export {};"}};

struct Site {
    std::atomic<int> posts = 0;
    std::promise<void> flood_ended;
    std::optional<http::Server> server{std::in_place, http::Address{0, test_secret}, routes()};
    std::uint16_t port = server->port();

    http::Routes routes() {
        http::Routes made{.files = site_files};
        made.get["/name"] = [] { return http::Response{.body = "Ada"}; };
        made.get["/throw"] = []() -> http::Response { throw std::runtime_error{"secret"}; };
        made.post["/echo"] = [this](const std::string& body) {
            ++posts;
            return http::Response{.body = body};
        };
        made.streams["/quiet"] = [](http::EventStream& stream) {
            for (bool open = stream.send("one\ntwo\r\nthree"); open;) {
                open = stream.wait(5ms);
            }
        };
        made.streams["/asleep"] = [](http::EventStream& stream) {
            std::ignore = stream.send("asleep") && stream.wait(24h);
        };
        made.streams["/flood"] = [this](http::EventStream& stream) {
            while (stream.send(std::string(100'000, 'x'))) {
            }
            flood_ended.set_value();
        };
        made.streams["/broken"] = [](http::EventStream& /*stream*/) { throw std::runtime_error{"secret"}; };
        return made;
    }

    [[nodiscard]] std::string get(const std::string& path, const std::string& headers = "") const {
        return ask(port, request_head(port, "GET " + path, headers));
    }
    [[nodiscard]] int post(const std::string& body, const std::string& headers = "") const {
        return status_code(ask(port, post_request(port, "/echo", body, headers)));
    }
    int open(Connection& connection, const std::string& path) const {
        connection.write(request_head(port, "GET " + path));
        return status_code(connection.read_until("\r\n\r\n"));
    }
    [[nodiscard]] std::string with_port(const std::string& host) const {
        return host + ':' + std::to_string(port);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Site, "the server answers files and routes by exact path") {
    CHECK(server->url() == with_port("http://127.0.0.1") + "/secret-test/");
    CHECK(body_of(get("/")) == "<p>page");
    CHECK(get("/").find("Content-Security-Policy: default-src 'self'") != std::string::npos);
    CHECK(get("/lib/main.js").find("Content-Type: text/javascript") != std::string::npos);
    CHECK(body_of(get("/", "Accept-Encoding: gzip, br\r\n")) == "<p>page");
    const std::string head = ask(port, request_head(port, "HEAD /"));
    CHECK(head.find("Content-Length: 7\r\n") != std::string::npos);
    CHECK(body_of(head).empty());
    CHECK(body_of(get("/name?query=ignored")) == "Ada");
    CHECK(body_of(ask(port, post_request(port, "/echo", "text"))) == "text");
    for (const char* path : {"/lib/mainXjs", "/lib/../index.html", "/echo", "/name/", "//"}) {
        CHECK(status_code(get(path)) == 404);
    }
    CHECK(status_code(ask(port, request_head(port, "PUT /echo"))) == 404);
}

TEST_CASE_FIXTURE(Site, "nothing is served or done without the secret") {
    for (const std::string root :
         {"/", "/secret-/", "/secret-tes/", "/secret-tesT/", "/secret-test2/", "//secret-test/"}) {
        for (const std::string route : {"", "lib/main.js", "name", "quiet", "name?/secret-test/"}) {
            std::string request = request_head(port, "GET /" + route);
            CHECK(status_code(ask(port, request.replace(4, 13, root))) == 403);
        }
        std::string request = post_request(port, "/echo", "text");
        CHECK(status_code(ask(port, request.replace(5, 13, root))) == 403);
    }
    CHECK(posts == 0);
}

TEST_CASE("each server draws a secret of its own, and any text can be fixed as one") {
    const auto secret_of = [](const std::string& fixed) {
        const std::string url = http::Server{{0, fixed}, {}}.url();
        return url.substr(url.find("/secret-"));
    };
    CHECK(secret_of("").size() == sizeof "/secret-" + 32);
    CHECK(std::set{secret_of(""), secret_of(""), secret_of("")}.size() == 3);
    CHECK(secret_of("a/../é #") == "/secret-a~2f~2e~2e~2f~c3~a9~20~23/");
}

TEST_CASE_FIXTURE(Site, "the server holds only the loopback address") {
    // Had it bound every address, this second loopback address would be taken too.
    sockaddr_in other{};
    other.sin_family = AF_INET;
    other.sin_port = htons(port);
    other.sin_addr.s_addr = htonl(INADDR_LOOPBACK + 1);
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0) {
        throw std::runtime_error{"there is no socket to probe with"};
    }
    CHECK(bind(probe, reinterpret_cast<const sockaddr*>(&other), sizeof other) == 0);
    close(probe);
}

TEST_CASE_FIXTURE(Site, "a foreign Host is refused") {
    const auto status_with = [&](const std::string& headers) {
        return status_code(ask(port, "GET /secret-test/ HTTP/1.1\r\n" + headers + "\r\n"));
    };
    CHECK(status_with("Host: " + with_port("localhost") + "\r\n") == 200);
    for (const std::string& host : {with_port("site.example"), with_port("127.0.0.1.site.example"),
                                    with_port("localhost") + "0", std::string{"127.0.0.1"}}) {
        CHECK(status_with("Host: " + host + "\r\n") == 403);
    }
    CHECK(status_with("") == 403);
    CHECK(status_code(get("/", "Host: site.example\r\n")) == 403);
}

TEST_CASE_FIXTURE(Site, "another site's page can link to the page, and do nothing else") {
    for (const std::string& origin : {with_port("http://site.example"), with_port("https://127.0.0.1"),
                                      std::string{"http://127.0.0.1:1"}, std::string{"null"}}) {
        CHECK(post("text", "Origin: " + origin + "\r\n") == 403);
        CHECK(status_code(get("/quiet", "Origin: " + origin + "\r\n")) == 403);
    }
    CHECK(posts == 0);
    CHECK(post("text", "Origin: " + with_port("http://127.0.0.1") + "\r\nSec-Fetch-Site: same-origin\r\n") ==
          200);

    const std::string link = "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: document\r\n";
    CHECK(status_code(get("/", link)) == 200);
    CHECK(status_code(get("/quiet", link)) == 403);
    CHECK(status_code(get("/lib/main.js", "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: script\r\n")) ==
          403);
}

TEST_CASE_FIXTURE(Site, "the body of a refused request does not run as the next request") {
    const std::string hidden = post_request(port, "/echo", "hidden");
    const std::string answer = ask(port, post_request(port, "/echo", hidden, "Origin: null\r\n"));
    CHECK(status_code(answer) == 403);
    CHECK(answer.find("HTTP/1.1", 1) == std::string::npos);
    CHECK(posts == 0);
}

TEST_CASE_FIXTURE(Site, "bodies are bounded, however they are sent") {
    const std::string chunked = "Transfer-Encoding: chunked\r\n";
    const std::string chunks = "4\r\ntext\r\n0\r\n\r\n";
    CHECK(post(std::string(http::limits::body_bytes + 1, 'x')) == 413);
    CHECK(post(std::string(1'000'000, 'x')) == 413);
    CHECK(status_code(ask(port, request_head(port, "POST /echo", chunked) + chunks)) == 415);
    CHECK(post(chunks, chunked) == 400);
    CHECK(post("text", "Content-Encoding: gzip\r\n") == 415);
    CHECK(post("text", "Content-Length: 3\r\n") == 400);
    CHECK(status_code(ask(port, request_head(port, "POST /echo"))) == 411);
    for (const char* length : {"Content-Length: -1\r\n", "Content-Length: 99999999999999999999999\r\n"}) {
        CHECK(status_code(ask(port, request_head(port, "POST /echo", length))) == 400);
    }
    CHECK(posts == 0);
    CHECK(post(std::string(http::limits::body_bytes, 'x'), "Content-Type: multipart/form-data\r\n") == 200);
}

TEST_CASE_FIXTURE(Site, "heads are bounded") {
    std::string many;
    for (int index = 0; index < 20'000; ++index) {
        many += "X-" + std::to_string(index) + ": 1\r\n";
    }
    CHECK(status_code(get("/", many)) == 431);
    const std::string too_long(http::limits::head_bytes + 1, 'a');
    CHECK(status_code(ask(port, "GET /" + too_long)) == 431);
    CHECK(status_code(get("/", "Cookie: " + too_long + "\r\n")) == 431);
    CHECK(status_code(get("/", "X-Long: " + std::string(100'000, 'a') + "\r\n")) == 431);

    std::string short_cookies;
    while (short_cookies.size() <= 2 * http::limits::head_bytes) {
        short_cookies += "Cookie: " + std::string(1000, 'a') + "\r\n";
    }
    CHECK(status_code(get("/", short_cookies)) == 431);
}

TEST_CASE_FIXTURE(Site,
                  "all the cookies that a browser keeps for other local servers do not lock the page out") {
    std::string cookies = "Cookie: first=1";
    for (int index = 0; index < 180; ++index) {
        cookies += "; " + std::to_string(index) + '=' + std::string(4090, 'a');
    }
    cookies += "\r\n";
    CHECK(body_of(get("/", cookies)) == "<p>page");
    CHECK(post("text", cookies) == 200);
    CHECK(post("text", cookies + "Origin: null\r\n") == 403);
}

TEST_CASE_FIXTURE(Site, "a malformed request is refused") {
    CHECK(status_code(ask(port, "hello\r\n\r\n")) == 400);
    CHECK(status_code(get("/", "no colon\r\n")) == 400);
}

TEST_CASE_FIXTURE(Site, "ranges are ignored, and long paths are no routes") {
    CHECK(body_of(get("/", "rAnGe: bytes=0-" + std::string(8000, '0') + "1\r\n")) == "<p>page");
    CHECK(body_of(get("/", "Range: bytes=0-1\r\n")) == "<p>page");
    CHECK(status_code(get('/' + std::string(8000, 'a'))) == 404);
    CHECK(status_code(ask(port, post_request(port, '/' + std::string(8000, 'a'), "text"))) == 404);
}

TEST_CASE_FIXTURE(Site, "events keep their lines apart") {
    Connection reader{port};
    REQUIRE(open(reader, "/quiet") == 200);
    CHECK(reader.read_until("\n\n") == "data: one\ndata: two\ndata: three\n\n");
}

TEST_CASE_FIXTURE(Site,
                  "streams are capped, leave room for requests, and are freed when their reader leaves") {
    std::list<Connection> readers;
    for (int index = 0; index < 20; ++index) {
        CHECK(open(readers.emplace_back(port), "/quiet") == (index < http::limits::streams ? 200 : 503));
        if (index >= http::limits::streams) {
            readers.pop_back();
        }
    }
    CHECK(post("text") == 200);

    readers.pop_front();
    int status = 503;
    for (int attempt = 0; attempt < 3000 && status == 503; ++attempt) {
        std::this_thread::sleep_for(10ms);
        Connection reader{port};
        status = open(reader, "/quiet");
    }
    CHECK(status == 200);
}

TEST_CASE_FIXTURE(Site, "a stalled reader and slow senders are dropped") {
    Connection reader{port};
    REQUIRE(open(reader, "/flood") == 200);
    Connection silent{port};
    Connection short_body{port};
    short_body.write(request_head(port, "POST /echo", "Content-Length: 9\r\n") + "text");
    const Connection sender{port};
    int sent = 0;
    while (sent < 600 && sender.write("x")) {
        ++sent;
        std::this_thread::sleep_for(50ms);
    }
    CHECK(sent < 600);
    CHECK(silent.read_all().empty());
    CHECK(status_code(short_body.read_all()) == 408);
    CHECK(posts == 0);
    CHECK(flood_ended.get_future().wait_for(60s) == std::future_status::ready);
}

TEST_CASE_FIXTURE(Site, "an exception neither ends the process nor is sent out") {
    CHECK(status_code(get("/throw")) == 500);
    CHECK(get("/throw").find("secret") == std::string::npos);
    for (int index = 0; index <= http::limits::streams; ++index) {
        const std::string answer = get("/broken");
        CHECK(status_code(answer) == 200);
        CHECK(body_of(answer).empty());
    }
}

TEST_CASE_FIXTURE(Site, "stopping cuts idle, sleeping and stalled connections") {
    Connection idle{port};
    Connection sleeping{port};
    Connection stalled{port};
    REQUIRE(open(sleeping, "/asleep") == 200);
    REQUIRE(open(stalled, "/flood") == 200);
    REQUIRE(sleeping.read_until("\n\n") == "data: asleep\n\n");
    REQUIRE(stalled.read_until("data") == "data");
    server.reset();
    CHECK(idle.read_all().empty());
    CHECK(sleeping.read_all().empty());
    CHECK(flood_ended.get_future().wait_for(0s) == std::future_status::ready);
}

TEST_CASE_FIXTURE(Site, "a port in use is refused, and is free again after a stop, however soon") {
    const http::Server second{{port}, {}};
    CHECK_FALSE(second);
    CHECK(second.url().empty());
    CHECK(status_code(get("/")) == 200);
    server.reset();
    for (int round = 0; round < 20; ++round) {
        CHECK(http::Server{{port}, {}}.port() == port);
    }
}

TEST_CASE("a program that the game starts inherits no descriptor of the server") {
    const auto inheritable = [] {
        std::set<int> descriptors;
        for (int descriptor = 0; descriptor < 1024; ++descriptor) {
            if (fcntl(descriptor, F_GETFD) == 0) {
                descriptors.insert(descriptor);
            }
        }
        return descriptors;
    };
    const std::set<int> before = inheritable();
    const Site site;
    Connection reader{site.port};
    REQUIRE(site.open(reader, "/quiet") == 200);
    CHECK(inheritable() == before);
}

TEST_CASE("the game's handling of SIGPIPE stays, and a reader that leaves does not raise it") {
    const auto before = std::signal(SIGPIPE, SIG_DFL);
    {
        Site site;
        {
            Connection reader{site.port};
            REQUIRE(site.open(reader, "/flood") == 200);
            REQUIRE(reader.read_until("data") == "data");
        }
        CHECK(site.flood_ended.get_future().wait_for(60s) == std::future_status::ready);
    }
    CHECK((std::signal(SIGPIPE, before) == SIG_DFL));
}

}  // namespace graft::testing
