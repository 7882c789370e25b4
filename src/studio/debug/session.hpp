#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <graft/debug.hpp>
#include <graft/observer.hpp>

#include "studio/debug/mailbox.hpp"
#include "studio/debug/recorder.hpp"

namespace graft::debug {

/// The debugger's part on the game's thread: it records agents, and carries out commands, between ticks.
class Session : public Observer {
public:
    Session(Mailbox& mailbox, std::function<std::string(AgentId)> agent_name)
        : mailbox_(mailbox), census_(std::move(agent_name)) {}

    /// Leaves any other world. Handles are taken to mean the same agents in this one.
    void attach(WorldBase& next);
    bool record(AgentId agent);
    void stop_recording(AgentId agent);
    [[nodiscard]] std::string recording(AgentId agent);
    void add_switch(Switch choice);
    void remove_switches();
    void serve();

    /// Hears of each key that a page has set, and each event that one has sent.
    std::function<void(const Command&)> on_steered;

    void before_tick(Time dt) override;
    void on_trace(const Trace& trace) override;
    void after_tick() override;
    void on_outline_changed(AgentId agent, std::span<const NodeIndex> kept) override;
    void on_reload(const ReloadReport& report) override;
    void on_log(AgentId agent, LogLevel level, std::string_view line) override;
    void on_restored() override;

private:
    void take_requests();
    void follow_pages();
    void start_recorder(AgentId agent);
    void drop_unwanted_recorders();
    void note(FramePtr frame);
    void note_outside_changes();
    void publish();

    void carry_out(const commands::Show& /*command*/) {}
    void carry_out(const commands::Pause& command);
    void carry_out(const commands::Resume& command);
    void carry_out(const commands::StepOnce& command);
    void carry_out(const commands::SetKey& command);
    void carry_out(const commands::SendEvent& command);
    void carry_out(const commands::SetBreakpoint& command);
    void carry_out(const commands::Choose& command);
    /// Null, and refused, unless the agent still runs that version of its tree.
    [[nodiscard]] Recorder* recorder_for(AgentId agent, std::uint64_t tree);
    void set_paused(bool is_paused, AgentId stopped_by = {});
    void refuse(std::string reason);

    Mailbox& mailbox_;
    Outgoing outgoing_;
    Incoming incoming_;
    Census census_;

    std::map<AgentId, Recorder> recorders_;
    /// Those that the game asked to record.
    std::set<AgentId> pinned_;
    /// Those that pages have shown, the latest last.
    std::vector<AgentId> recent_;
    /// Empty once the debugger has let go of the world, after the last page closed.
    std::optional<std::chrono::steady_clock::time_point> page_last_seen_;
    std::chrono::steady_clock::time_point next_look_;

    Controls controls_;
    bool controls_changed_ = true;
    /// A callback may add and remove switches, so it is held while it runs.
    std::vector<std::shared_ptr<const std::function<void(std::size_t)>>> switch_callbacks_;
    std::uint64_t tick_ = 0;
    std::uint64_t steps_asked_ = 0;
};

}  // namespace graft::debug
