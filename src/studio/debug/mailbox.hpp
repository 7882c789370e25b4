#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "studio/debug/census.hpp"
#include "studio/debug/command.hpp"
#include "studio/debug/controls.hpp"
#include "studio/debug/history.hpp"

namespace graft::debug {

/// What the game has to tell, since it last could.
struct Outgoing {
    std::vector<FramePtr> frames;
    /// Agents that are no longer recorded. Their histories go before the frames are added.
    std::vector<AgentId> forgotten;
    // Each is null if it has not changed.
    std::shared_ptr<const Roster> roster;
    std::shared_ptr<const Controls> controls;
};

struct Incoming {
    std::deque<Command> commands;
    /// For each open page, the agent that it shows, or null.
    std::vector<AgentId> shown;
};

/// The world as one page should now show it.
struct Delivery {
    AgentId agent;
    Excerpt excerpt;
    std::shared_ptr<const Roster> roster;
    std::shared_ptr<const Controls> controls;
};

/// All that the game's thread shares with the server's. Nothing waits here for a page: one that falls behind
/// misses frames.
class Mailbox {
public:
    static constexpr std::size_t most_commands = 256;

    explicit Mailbox(std::size_t ticks_to_keep) : ticks_to_keep_(ticks_to_keep) {}

    [[nodiscard]] std::size_t ticks_to_keep() const { return ticks_to_keep_; }

    // For the game's thread.

    /// Empties `outgoing` and updates `incoming`, unless another thread is here: then it does nothing.
    void try_exchange(Outgoing& outgoing, Incoming& incoming);
    /// Empties `outgoing`, and returns all of the agent's frames.
    [[nodiscard]] Excerpt history(Outgoing& outgoing, AgentId agent);

    // For the server's threads.

    [[nodiscard]] std::uint64_t open_page();
    void close_page(std::uint64_t page);
    /// With the frames after `last_sent`.
    [[nodiscard]] Delivery collect(std::uint64_t page, const FramePtr& last_sent);
    /// False if too many are waiting for the game.
    [[nodiscard]] bool post(Command command);

private:
    void take(Outgoing& outgoing);

    const std::size_t ticks_to_keep_;
    std::mutex mutex_;
    std::map<AgentId, History> histories_;
    std::shared_ptr<const Roster> roster_;
    std::shared_ptr<const Controls> controls_;
    std::vector<Command> commands_;
    std::map<std::uint64_t, AgentId> pages_;
    std::uint64_t pages_opened_ = 0;
};

}  // namespace graft::debug
