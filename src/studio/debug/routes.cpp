#include "studio/debug/routes.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include <embedded/studio_page.hpp>
#include <nlohmann/json.hpp>

#include "studio/debug/mailbox.hpp"
#include "studio/debug/wire.hpp"
#include "studio/http/json_text.hpp"

namespace graft::debug {

namespace {

using nlohmann::json;

constexpr std::chrono::milliseconds between_messages{30};
/// A longer message is followed by a longer rest, so that a game that ticks very fast cannot drown its page.
constexpr std::size_t bytes_a_millisecond = 4000;

/// What one page has been told. The page counts as open for as long as this lasts.
class Feed {
public:
    explicit Feed(Mailbox& mailbox) : mailbox_(mailbox), page_(mailbox.open_page()) {}
    Feed(const Feed&) = delete;
    Feed& operator=(const Feed&) = delete;
    ~Feed() { mailbox_.close_page(page_); }

    [[nodiscard]] json greeting() const {
        return {{"hello", {{"page", page_}, {"history", mailbox_.ticks_to_keep()}}}};
    }

    /// The message is empty if there is no news.
    [[nodiscard]] json news() {
        const Delivery now = mailbox_.collect(page_, last_frame_);
        json message = json::object();
        if (now.agent != agent_) {
            agent_ = now.agent;
            last_frame_ = nullptr;
            controls_ = nullptr;
        }
        if (!now.excerpt.frames.empty()) {
            message = excerpt_json(now.excerpt, last_frame_.get());
            message["fresh"] = now.excerpt.earlier.has_value();
            last_frame_ = now.excerpt.frames.back();
        }
        if (now.roster && now.roster != std::exchange(roster_, now.roster)) {
            message["agents"] = roster_json(*now.roster);
        }
        if (now.controls && now.controls != std::exchange(controls_, now.controls)) {
            message["controls"] = controls_json(*now.controls, agent_);
        }
        if (!message.empty()) {
            message["agent"] = id_text(agent_);
        }
        return message;
    }

private:
    Mailbox& mailbox_;
    std::uint64_t page_;
    AgentId agent_;
    FramePtr last_frame_;
    std::shared_ptr<const Roster> roster_;
    std::shared_ptr<const Controls> controls_;
};

void feed_page(Mailbox& mailbox, http::EventStream& stream) {
    Feed feed{mailbox};
    for (json message = feed.greeting();; message = feed.news()) {
        const std::string text = message.empty() ? "" : http::write_json(message);
        const std::chrono::milliseconds to_digest{
            static_cast<std::int64_t>(text.size() / bytes_a_millisecond)};
        if ((!text.empty() && !stream.send(text)) ||
            !stream.wait(between_messages + std::min(to_digest, std::chrono::milliseconds{1000}))) {
            return;
        }
    }
}

http::Response take_command(Mailbox& mailbox, const std::string& text) {
    std::optional<Command> command = parse_command(text);
    if (!command) {
        return {400, "that is not a command"};
    }
    if (!mailbox.post(std::move(*command))) {
        return {503, "too many commands are waiting for the game to tick"};
    }
    return {202, "queued"};
}

void add_page(http::Routes& routes) {
    routes.files = embedded::studio_page;
    routes.get["/builtin-traits"] = [] {
        return http::Response{200, http::write_json(builtin_traits_json()), "application/json"};
    };
}

}  // namespace

http::Routes live_routes(Mailbox& mailbox, http::Routes routes) {
    add_page(routes);
    routes.streams["/events"] = [&mailbox](http::EventStream& stream) { feed_page(mailbox, stream); };
    routes.post["/command"] = [&mailbox](const std::string& body) { return take_command(mailbox, body); };
    return routes;
}

http::Routes recording_routes(std::string recording) {
    http::Routes routes;
    add_page(routes);
    routes.streams["/events"] = [](http::EventStream& stream) {
        std::ignore = stream.send(R"({"recording":true})");
    };
    routes.get["/recording"] = [text = std::move(recording)] {
        return http::Response{200, text, "application/json"};
    };
    return routes;
}

}  // namespace graft::debug
