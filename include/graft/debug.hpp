// The debugger. It is a library of its own: link graft::debug.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/result.hpp>

namespace graft::debug {

struct Options {
    /// On 127.0.0.1. With 0, a free one is picked.
    std::uint16_t port = 0;
    /// What the list of agents shows and searches. Called on the game's thread, between ticks.
    std::function<std::string(AgentId)> agent_name{};
    /// How many ticks are kept for each agent that is recorded.
    std::size_t history = 1800;
    /// Part of the address, without which nobody can see or steer the game. If it is empty, each start makes
    /// a new one. Fix it, and the port, so that an open page reconnects.
    std::string secret{};
    /// Unless it is empty, the page has an editor, which can read and write the trees and scenarios under
    /// this folder. The world needs `hot_reload` to follow what is saved.
    std::string editable_folder{};
};

/// A choice that the page offers, such as a cheat, or what a faked sensor reports.
struct Switch {
    std::string name;
    std::vector<std::string> choices;
    /// Gets an index of `choices`. Called on the game's thread, between ticks. The page reports a throw.
    std::function<void(std::size_t choice)> on_change{};
    /// What the page shows at first.
    std::size_t chosen = 0;
};

/// Serves a page that shows what a world's agents are doing, and why. Its threads never touch the world, and
/// a tick never waits for them.
///
/// Make, use and destroy it on the game's thread, outside callbacks. It and its world may end in either
/// order.
class Debugger {
public:
    explicit Debugger(WorldBase& world, Options options = {});
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger();

    /// False if the port could not be had. The game runs on without a page.
    explicit operator bool() const noexcept;
    /// `http://127.0.0.1:PORT/secret-SECRET/`, or empty if the port could not be had.
    [[nodiscard]] std::string url() const;
    /// The same page, opened on that agent. In a window that already shows the page, it only switches agents.
    [[nodiscard]] std::string url(AgentId agent) const;

    /// Records the agent from now on, so that its past is there when a page first looks. Other agents are
    /// recorded only once a page shows them. Refused for a stale handle. A removed agent's recording lasts
    /// for Options::history ticks more.
    Result record(AgentId agent);
    void stop_recording(AgentId agent);
    /// The text of a `.recording.json` file, as for a bug report. Empty if the agent is not being recorded.
    [[nodiscard]] std::string recording(AgentId agent);

    void add_switch(Switch choice);

    /// Does what pages have asked for. Each tick() does this, so call it only while the game is not ticking.
    void serve();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace graft::debug
