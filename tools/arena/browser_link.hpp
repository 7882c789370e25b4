#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "session.hpp"
#include "studio/http/server.hpp"

namespace arena {

/// Serves the page, and carries keys and frames between the server's threads and the game's.
/// The game never waits for a browser: one that falls behind misses frames.
class BrowserLink {
public:
    /// Throws if the port cannot be had.
    explicit BrowserLink(std::uint16_t port);
    BrowserLink(const BrowserLink&) = delete;
    BrowserLink& operator=(const BrowserLink&) = delete;
    ~BrowserLink();

    [[nodiscard]] std::string url() const { return server_.url(); }
    /// Does what pages have asked for, plays a frame with the keys that are down, and shows it to them.
    void play_frame(Session& session);

private:
    using Response = graft::http::Response;
    using Errand = std::packaged_task<Response(Session&)>;

    [[nodiscard]] graft::http::Routes routes();
    [[nodiscard]] Response set_controls(const std::string& words);
    /// Waits as long as the work takes: it cannot be called off, so giving up would report a false failure.
    [[nodiscard]] Response on_game_thread(std::function<Response(Session&)> work);
    void stream_frames(graft::http::EventStream& stream);

    std::mutex mutex_;
    std::condition_variable frame_ready_;
    std::shared_ptr<const std::string> frame_;
    int viewers_ = 0;
    bool has_ended_ = false;
    Controls held_;
    Controls tapped_;  ///< Down at some time since the last frame, however briefly.
    std::vector<Errand> errands_;
    graft::http::Server server_;
};

}  // namespace arena
