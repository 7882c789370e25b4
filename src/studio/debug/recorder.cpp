#include "studio/debug/recorder.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

namespace graft::debug {

namespace {

constexpr std::size_t most_lines_of_a_frame = 100;

FrameKind frame_kind_of(HaltReason reason) {
    switch (reason) {
        case HaltReason::Preempted:
            return FrameKind::Tick;
        case HaltReason::Reload:
            return FrameKind::Unload;
        case HaltReason::Replaced:
            return FrameKind::Replaced;
        case HaltReason::Removed:
            return FrameKind::Removed;
        default:
            return FrameKind::Reset;
    }
}

Values read_values(const WorldBase& world, AgentId agent, const Outline& outline) {
    Values values;
    for (std::size_t scope = 0; scope < outline.scopes().size(); ++scope) {
        const Blackboard blackboard = world.blackboard(agent, scope);
        for (const OutlineKey& key : outline.scopes()[scope].keys()) {
            values.push_back(blackboard.get_json(key.name()).value_or(""));
        }
    }
    return values;
}

}  // namespace

void Recorder::use(const Outline& outline, std::vector<NodeIndex> kept) {
    if (tree_ && tree_->outline == outline) {
        return;
    }
    Breakpoints moved;
    for (const auto& [node, triggers] : breakpoints) {
        if (node < kept.size() && kept[node] != no_node) {
            moved[kept[node]] = triggers;
        }
    }
    breakpoints = std::move(moved);
    tree_ = std::make_shared<const TreeVersion>(
        TreeVersion{tree_ ? tree_->number + 1 : 1, outline, std::move(kept)});
}

void Recorder::follow_edit(const WorldBase& world, std::span<const NodeIndex> kept) {
    // The agent may have changed trees since the last frame.
    if (tree_ && world.contains(agent_) && world.outline_of(agent_).path() == tree_->outline.path()) {
        use(world.outline_of(agent_), {kept.begin(), kept.end()});
    }
}

Frame Recorder::look(const WorldBase& world, std::uint64_t tick, FrameKind kind) {
    use(world.outline_of(agent_));
    Values values = read_values(world, agent_, tree_->outline);
    const bool is_same = last_ && *last_->values == values;
    Frame frame{kind, agent_, tick, world.time(), tree_};
    frame.running = world.running_nodes(agent_);
    frame.values = is_same ? last_->values : std::make_shared<const Values>(std::move(values));
    return frame;
}

Frame Recorder::infer(const WorldBase& world, std::uint64_t tick, FrameKind kind,
                      const std::vector<Step>& steps) const {
    const bool continues = last_ && last_->tree == tree_;
    std::set<NodeIndex> running;
    if (continues && kind != FrameKind::Removed) {
        running.insert(last_->running.begin(), last_->running.end());
    }
    for (const Step& step : steps) {
        if (step.kind() == StepKind::Started) {
            running.insert(step.node());
        } else if (step.kind() == StepKind::Halted ||
                   (step.kind() == StepKind::Returned && step.status() != Status::Running)) {
            running.erase(step.node());
        }
    }
    Frame frame{kind, agent_, tick, world.time(), tree_};
    frame.running.assign(running.begin(), running.end());
    frame.values = continues ? last_->values : std::make_shared<const Values>();
    return frame;
}

FramePtr Recorder::keep(Frame frame) {
    frame.log = std::exchange(log_, {});
    last_ = std::make_shared<const Frame>(std::move(frame));
    return last_;
}

FramePtr Recorder::note_trace(const WorldBase& world, std::uint64_t tick, const Trace& trace) {
    const FrameKind kind = frame_kind_of(trace.halt_reason());
    if (kind != FrameKind::Tick && trace.steps().empty()) {
        return nullptr;
    }
    has_ticked_ = has_ticked_ || kind == FrameKind::Tick;
    use(trace.outline());
    const bool is_there = world.contains(agent_) && world.outline_of(agent_) == trace.outline();
    Frame frame = is_there ? look(world, tick, kind) : infer(world, tick, kind, trace.steps());
    frame.steps = trace.steps();
    frame.events = trace.events();
    frame.event_data = trace.event_data();
    const auto hit =
        std::ranges::find_if(frame.steps, [&](const Step& step) { return hits(breakpoints, step); });
    if (hit != frame.steps.end()) {
        frame.breakpoint = static_cast<std::size_t>(hit - frame.steps.begin());
    }
    return keep(std::move(frame));
}

FramePtr Recorder::note_removal(const WorldBase& world, std::uint64_t tick) {
    return last_ && last_->kind != FrameKind::Removed ? keep(infer(world, tick, FrameKind::Removed))
                                                      : nullptr;
}

FramePtr Recorder::note_end_of_tick(const WorldBase& world, std::uint64_t tick) {
    const bool has_frame = std::exchange(has_ticked_, false);
    if (!world.contains(agent_)) {
        return note_removal(world, tick);
    }
    const FrameKind kind = world.is_paused(agent_) ? FrameKind::Paused : FrameKind::Idle;
    return has_frame ? nullptr : keep(look(world, tick, kind));
}

FramePtr Recorder::note_outside_changes(const WorldBase& world, std::uint64_t tick) {
    if (!world.contains(agent_)) {
        return note_removal(world, tick);
    }
    Frame frame = look(world, tick, FrameKind::Look);
    const bool is_same = last_ && last_->kind != FrameKind::Removed && last_->tree == frame.tree &&
                         last_->values == frame.values && last_->running == frame.running && log_.empty();
    return is_same ? nullptr : keep(std::move(frame));
}

FramePtr Recorder::note_restoring(const WorldBase& world, std::uint64_t tick) {
    return world.contains(agent_) ? keep(look(world, tick, FrameKind::Restored)) : note_removal(world, tick);
}

FramePtr Recorder::note_sending(const WorldBase& world, std::uint64_t tick, std::string event) {
    Frame frame = look(world, tick, FrameKind::Look);
    frame.sent = std::move(event);
    return keep(std::move(frame));
}

void Recorder::note_log(LogLine line) {
    if (log_.size() < most_lines_of_a_frame) {
        log_.push_back(std::move(line));
    } else if (log_.size() == most_lines_of_a_frame) {
        log_.push_back({LogLevel::Warning, "further lines of this tick are left out"});
    }
}

FramePtr Recorder::note_reload(const WorldBase& world, std::uint64_t tick,
                               std::shared_ptr<const ReloadReport> report) {
    if (!world.contains(agent_)) {
        return note_removal(world, tick);
    }
    Frame frame = look(world, tick, FrameKind::Reload);
    frame.reload = std::move(report);
    return keep(std::move(frame));
}

}  // namespace graft::debug
