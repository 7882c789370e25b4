#include "browser_link.hpp"

#include <charconv>
#include <chrono>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

#include <embedded/arena_page.hpp>

#include "studio/http/json_text.hpp"
#include "view.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

/// `words` names what is held down, as in "up left sneak".
Controls parse_controls(std::string_view words) {
    const auto has = [&](std::string_view word) { return words.find(word) != std::string_view::npos; };
    const auto axis = [&](std::string_view back, std::string_view forth) {
        return (has(forth) ? 1.0 : 0.0) - (has(back) ? 1.0 : 0.0);
    };
    return {.heading = {axis("left", "right"), axis("up", "down")},
            .sneak = has("sneak"),
            .jump = has("jump"),
            .strike = has("strike"),
            .away = has("away")};
}

graft::http::Response carry_out(Session& session, const std::string& command) {
    const std::optional<Outcome> outcome = session.command(command);
    if (!outcome) {
        return {404, "There is no such command"};
    }
    return {outcome->is_done ? 200 : 409, outcome->text};
}

graft::http::Response inspect(const Session& session, const std::string& number) {
    std::size_t enemy = 0;
    const char* end = number.data() + number.size();
    const auto [rest, error] = std::from_chars(number.data(), end, enemy);
    const auto url = error == std::errc{} && rest == end ? session.debugger_url(enemy) : std::nullopt;
    return url ? graft::http::Response{200, *url} : graft::http::Response{404, "There is no such enemy"};
}

}  // namespace

BrowserLink::BrowserLink(std::uint16_t port) : server_({port}, routes()) {
    if (!server_) {
        throw std::runtime_error("cannot listen on port " + std::to_string(port) +
                                 "; choose another with --port");
    }
}

BrowserLink::~BrowserLink() {
    // The server waits for its handlers, so none may be left waiting for a frame.
    const std::scoped_lock lock{mutex_};
    has_ended_ = true;
    errands_.clear();
}

graft::http::Routes BrowserLink::routes() {
    graft::http::Routes routes{.files = graft::embedded::arena_page};
    routes.get["/level"] = [] {
        return Response{200, graft::http::write_json(level_view()), "application/json"};
    };
    routes.streams["/frames"] = [this](graft::http::EventStream& stream) { stream_frames(stream); };
    routes.post["/controls"] = [this](const std::string& words) { return set_controls(words); };
    routes.post["/command"] = [this](const std::string& name) {
        return on_game_thread([name](Session& session) { return carry_out(session, name); });
    };
    routes.post["/inspect"] = [this](const std::string& number) {
        return on_game_thread([number](Session& session) { return inspect(session, number); });
    };
    return routes;
}

void BrowserLink::play_frame(Session& session) {
    std::unique_lock lock{mutex_};
    std::vector<Errand> errands = std::exchange(errands_, {});
    const bool is_watched = viewers_ > 0;
    Controls controls = is_watched ? held_ : Controls{.away = true};
    controls.jump = controls.jump || tapped_.jump;
    controls.strike = controls.strike || tapped_.strike;
    tapped_ = {};
    lock.unlock();

    for (Errand& errand : errands) {
        errand(session);
    }
    session.play_frame(controls);

    auto frame = is_watched ? std::make_shared<const std::string>(session.frame()) : nullptr;
    lock.lock();
    frame_ = std::move(frame);
    frame_ready_.notify_all();
}

BrowserLink::Response BrowserLink::set_controls(const std::string& words) {
    const std::scoped_lock lock{mutex_};
    held_ = parse_controls(words);
    tapped_.jump = tapped_.jump || held_.jump;
    tapped_.strike = tapped_.strike || held_.strike;
    return {};
}

BrowserLink::Response BrowserLink::on_game_thread(std::function<Response(Session&)> work) {
    std::unique_lock lock{mutex_};
    if (has_ended_) {
        return {503, "The game has ended"};
    }
    std::future<Response> answer = errands_.emplace_back(std::move(work)).get_future();
    lock.unlock();
    try {
        return answer.get();
    } catch (const std::future_error&) {
        return {503, "The game has ended"};
    }
}

void BrowserLink::stream_frames(graft::http::EventStream& stream) {
    std::shared_ptr<const std::string> sent;
    std::unique_lock lock{mutex_};
    ++viewers_;
    for (bool is_open = true; is_open;) {
        const bool is_new = frame_ready_.wait_for(lock, 100ms, [&] { return frame_ && frame_ != sent; });
        sent = frame_;
        lock.unlock();
        is_open = is_new ? stream.send(*sent) : stream.wait(0ms);
        lock.lock();
    }
    --viewers_;
}

}  // namespace arena
