#include "studio/debug/wire.hpp"

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "studio/debug/command.hpp"
#include "studio/http/json_text.hpp"

namespace graft::debug {

namespace {

using nlohmann::json;

std::string_view verb_of(const Step& step) {
    switch (step.kind()) {
        case StepKind::Started:
            return "start";
        case StepKind::Returned:
            return to_string(step.status());
        case StepKind::Halted:
            return "halt";
        case StepKind::ServiceRan:
            return "service";
        case StepKind::GuardFired:
            return "guard";
        case StepKind::TransitionTaken:
            return "transition";
        case StepKind::Weighed:
            return "weigh";
        case StepKind::Refused:
            return "refuse";
    }
    return "unknown";
}

json step_json(const Step& step) {
    json out{{"did", verb_of(step)}, {"node", step.node()}};
    if (step.time_spent().count() > 0) {
        out["ns"] = step.time_spent().count();
    }
    if (step.cause() != no_node) {
        out["cause"] = step.cause();
    }
    if (step.kind() == StepKind::TransitionTaken) {
        out["transition"] = step.transition();
    }
    if (step.kind() == StepKind::Weighed) {
        out["weight"] = step.weight();
    }
    if (step.kind() == StepKind::ServiceRan && step.status() == Status::Failure) {
        out["failed"] = true;
    }
    if (!step.explanation().empty()) {
        out["why"] = step.explanation();
    }
    for (const TestedValue& value : step.tested()) {
        out["tested"].push_back(json::array({value.name, value.json}));
    }
    if (step.is_abort_check()) {
        out["check"] = true;
    }
    return out;
}

/// An event from a save has only its hash, and a long name is cut short. The tree may give the whole.
json event_json(Event event, const Outline& outline) {
    if (Event{event.name()} == event) {
        return event.name();
    }
    for (const OutlineNode& node : outline.nodes()) {
        for (const OutlineTransition& transition : node.transitions()) {
            if (Event{transition.event()} == event) {
                return transition.event();
            }
        }
        for (const OutlineArgument& param : node.params()) {
            json name = param.text().starts_with('"') ? http::read_json(param.text()) : json{};
            if (name.is_string() && Event{name.get<std::string>()} == event) {
                return name;
            }
        }
    }
    return event.name().empty() ? json{} : json(std::string{event.name()} + "…");
}

json actions_json(const std::vector<ReloadedAction>& actions) {
    json out = json::array();
    for (const ReloadedAction& action : actions) {
        out.push_back({{"type", action.node().type()}, {"agents", action.agent_count()}});
    }
    return out;
}

json reload_json(const ReloadReport& report) {
    json out{{"outcome", report ? "unchanged" : "refused"},
             {"files", report.files()},
             {"kept", actions_json(report.kept())},
             {"halted", actions_json(report.halted())},
             {"diagnostics", json::array()}};
    if (report.outcome() == ReloadOutcome::Applied) {
        out["outcome"] = "applied";
    }
    for (const Diagnostic& diagnostic : report.diagnostics()) {
        out["diagnostics"].push_back(diagnostic.to_string());
    }
    return out;
}

json frame_json(const Frame& frame, const Frame* before) {
    constexpr std::array kinds{"tick",   "idle",   "paused",  "look",     "reset",
                               "unload", "reload", "removed", "replaced", "restored"};
    json out{{"kind", kinds.at(static_cast<std::size_t>(frame.kind))},
             {"tick", frame.tick},
             {"time", to_seconds(frame.time)}};
    const bool is_new_tree = before == nullptr || before->tree != frame.tree;
    if (is_new_tree) {
        out["tree"] = tree_json(*frame.tree);
    }
    if (is_new_tree || before->running != frame.running) {
        out["running"] = frame.running;
    }
    const Values& values = *frame.values;
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
        if (is_new_tree || slot >= before->values->size() || (*before->values)[slot] != values[slot]) {
            out["values"].push_back(json::array({slot, values[slot]}));
        }
    }
    for (const Step& step : frame.steps) {
        out["steps"].push_back(step_json(step));
    }
    for (const Event event : frame.events) {
        out["events"].push_back(event_json(event, frame.tree->outline));
    }
    if (!std::ranges::all_of(frame.event_data, &std::string::empty)) {
        out["eventData"] = frame.event_data;
    }
    for (const LogLine& line : frame.log) {
        constexpr std::array levels{"info", "warning", "error"};
        out["log"].push_back(json::array({levels.at(static_cast<std::size_t>(line.level)), line.text}));
    }
    if (!frame.sent.empty()) {
        out["sent"] = frame.sent;
    }
    if (frame.reload) {
        out["reload"] = reload_json(*frame.reload);
    }
    if (frame.breakpoint) {
        out["breakpoint"] = *frame.breakpoint;
    }
    return out;
}

json frames_json(std::span<const FramePtr> frames, const Frame* before) {
    json out = json::array();
    for (const FramePtr& frame : frames) {
        out.push_back(frame_json(*frame, before));
        before = frame.get();
    }
    return out;
}

json landmarks_json(const Landmarks& landmarks) {
    std::vector<FramePtr> frames;
    std::map<std::uint64_t, std::size_t> ranks;
    for (const auto& [serial, frame] : landmarks.frames()) {
        ranks[serial] = frames.size();
        frames.push_back(frame);
    }
    json marks = json::array();
    for (const auto& [place, moment] : landmarks.marks()) {
        const std::string_view kind = Landmarks::kind_names.at(static_cast<std::size_t>(place.second));
        marks.push_back(json::array({kind, place.first, ranks[moment.serial], moment.step}));
    }
    return {
        {"frames", frames_json(frames, nullptr)}, {"marks", marks}, {"lastTicked", landmarks.last_ticked()}};
}

}  // namespace

std::string id_text(AgentId agent) {
    return std::to_string(agent.bits());
}

json excerpt_json(const Excerpt& excerpt, const Frame* before) {
    json out{{"frames", frames_json(excerpt.frames, excerpt.earlier ? nullptr : before)}};
    if (excerpt.earlier && excerpt.earlier->last()) {
        out["earlier"] = landmarks_json(*excerpt.earlier);
    }
    return out;
}

json roster_json(const Roster& roster) {
    json out = json::array();
    std::size_t begin = 0;
    const auto text_until = [&](std::size_t end) {
        const std::size_t from = std::exchange(begin, end);
        return roster.text.substr(from, end - from);
    };
    for (const Roster::Row& row : roster.rows) {
        out.push_back(json::array({id_text(row.agent), text_until(row.name_end), text_until(row.tree_end),
                                   text_until(row.activity_end)}));
    }
    return out;
}

json controls_json(const Controls& controls, AgentId agent) {
    json out{{"paused", controls.is_paused}, {"breakpoints", json::array()}, {"switches", json::array()},
             {"reloads", controls.reloads},  {"refusal", controls.refusal},  {"refusals", controls.refusals}};
    if (controls.stopped_by) {
        out["stoppedBy"] = id_text(controls.stopped_by);
    }
    if (controls.reload) {
        out["reload"] = reload_json(*controls.reload);
    }
    if (const auto found = controls.breakpoints.find(agent); found != controls.breakpoints.end()) {
        for (const auto& [node, triggers] : found->second) {
            json names = json::array();
            for (const Trigger trigger : triggers) {
                names.push_back(name_of(trigger));
            }
            out["breakpoints"].push_back(json::array({node, names}));
        }
    }
    for (const Controls::SwitchView& view : controls.switches) {
        out["switches"].push_back({{"name", view.name}, {"choices", view.choices}, {"chosen", view.chosen}});
    }
    return out;
}

std::string write_recording(const std::string& agent_name, const Excerpt& excerpt) {
    json out = excerpt_json(excerpt, nullptr);
    out["graft_recording"] = recording_format;
    out["agent"] = {{"id", id_text(excerpt.frames.front()->agent)}, {"name", agent_name}};
    return http::write_json(out) + '\n';
}

}  // namespace graft::debug
