#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "studio/debug/breakpoint.hpp"
#include "studio/debug/frame.hpp"

namespace graft::debug {

/// Turns what happens to one agent into frames. Each call returns a frame, or null if there is nothing to
/// tell.
class Recorder {
public:
    explicit Recorder(AgentId agent) : agent_(agent) {}

    [[nodiscard]] FramePtr note_trace(const WorldBase& world, std::uint64_t tick, const Trace& trace);
    [[nodiscard]] FramePtr note_end_of_tick(const WorldBase& world, std::uint64_t tick);
    [[nodiscard]] FramePtr note_outside_changes(const WorldBase& world, std::uint64_t tick);
    [[nodiscard]] FramePtr note_reload(const WorldBase& world, std::uint64_t tick,
                                       std::shared_ptr<const ReloadReport> report);
    [[nodiscard]] FramePtr note_restoring(const WorldBase& world, std::uint64_t tick);
    [[nodiscard]] FramePtr note_sending(const WorldBase& world, std::uint64_t tick, std::string event);
    /// The line goes with the next frame.
    void note_log(LogLine line);
    /// Takes the breakpoints along to the tree's new version.
    void follow_edit(const WorldBase& world, std::span<const NodeIndex> kept);

    // Both need a first frame.
    [[nodiscard]] std::uint64_t last_tick() const { return last_->tick; }
    [[nodiscard]] const TreeVersion* tree() const { return tree_.get(); }

    Breakpoints breakpoints;

private:
    void use(const Outline& outline, std::vector<NodeIndex> kept = {});
    /// The agent as it is now.
    [[nodiscard]] Frame look(const WorldBase& world, std::uint64_t tick, FrameKind kind);
    /// For an agent that is no longer in the tree that it had: the last frame, less what `steps` ended.
    [[nodiscard]] Frame infer(const WorldBase& world, std::uint64_t tick, FrameKind kind,
                              const std::vector<Step>& steps = {}) const;
    [[nodiscard]] FramePtr note_removal(const WorldBase& world, std::uint64_t tick);
    FramePtr keep(Frame frame);

    AgentId agent_;
    std::shared_ptr<const TreeVersion> tree_;
    FramePtr last_;
    std::vector<LogLine> log_;
    bool has_ticked_ = false;
};

}  // namespace graft::debug
