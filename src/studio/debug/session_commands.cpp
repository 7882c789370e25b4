// How a Session carries out each command.
#include <string>
#include <utility>

#include "studio/debug/session.hpp"

namespace graft::debug {

void Session::set_paused(bool is_paused, AgentId stopped_by) {
    controls_.is_paused = is_paused;
    controls_.stopped_by = stopped_by;
    controls_changed_ = true;
    steps_asked_ = 0;
    hold(is_paused);
}

void Session::refuse(std::string reason) {
    controls_.refusal = std::move(reason);
    ++controls_.refusals;
    controls_changed_ = true;
}

Recorder* Session::recorder_for(AgentId agent, std::uint64_t tree) {
    const auto found = recorders_.find(agent);
    if (found == recorders_.end() || !world()->contains(agent)) {
        refuse("That agent is gone.");
        return nullptr;
    }
    Recorder& recorder = found->second;
    if (recorder.tree()->number != tree || recorder.tree()->outline != world()->outline_of(agent)) {
        refuse("The tree has changed meanwhile. Try again.");
        return nullptr;
    }
    return &recorder;
}

void Session::carry_out(const commands::Pause& /*command*/) {
    set_paused(true);
}

void Session::carry_out(const commands::Resume& /*command*/) {
    set_paused(false);
}

void Session::carry_out(const commands::StepOnce& /*command*/) {
    const std::uint64_t steps = steps_asked_ + 1;
    set_paused(true);
    steps_asked_ = steps;
}

void Session::carry_out(const commands::SetKey& command) {
    Recorder* recorder = recorder_for(command.agent, command.tree);
    if (recorder == nullptr) {
        return;
    }
    const Result result =
        world()->blackboard(command.agent, command.scope).set_json(command.key, command.json);
    if (result && on_steered) {
        on_steered(command);
    }
    if (result) {
        note(recorder->note_outside_changes(*world(), tick_));
    } else if (result.error() == Error::BadValue) {
        refuse('"' + command.key + "\" was not set: " + command.json + " is not a value of its type.");
    } else {
        refuse('"' + command.key + "\" was not set: " + std::string{result.message()});
    }
}

void Session::carry_out(const commands::SendEvent& command) {
    std::vector<EventField> fields;
    fields.reserve(command.data.size());
    for (const auto& [name, json] : command.data) {
        fields.push_back(EventField::from_json(name, json));
    }
    const Result result = world()->send(command.agent, command.event, std::span<const EventField>{fields});
    if (result && on_steered) {
        on_steered(command);
    }
    const auto recorder = recorders_.find(command.agent);
    if (result && recorder != recorders_.end()) {
        note(recorder->second.note_sending(*world(), tick_, command.event));
    } else if (result.error() == Error::BadValue) {
        refuse('"' + command.event + "\" was not sent: a field was given a value that is not of its type.");
    } else if (!result) {
        refuse('"' + command.event + "\" was not sent: " + std::string{result.message()});
    }
}

void Session::carry_out(const commands::SetBreakpoint& command) {
    Recorder* recorder = recorder_for(command.agent, command.tree);
    if (recorder == nullptr) {
        return;
    }
    const auto node = static_cast<NodeIndex>(command.node);
    if (command.node >= recorder->tree()->outline.nodes().size()) {
        refuse("The tree has no such node.");
    } else if (command.triggers.empty()) {
        recorder->breakpoints.erase(node);
    } else {
        recorder->breakpoints[node] = command.triggers;
    }
    controls_changed_ = true;
}

void Session::carry_out(const commands::Choose& command) {
    if (command.index >= controls_.switches.size() ||
        command.choice >= controls_.switches[command.index].choices.size()) {
        refuse("There is no such choice.");
        return;
    }
    controls_.switches[command.index].chosen = command.choice;
    controls_changed_ = true;
    try {
        if (const auto on_change = switch_callbacks_[command.index]; *on_change) {
            (*on_change)(command.choice);
        }
    } catch (...) {
        refuse("The game's code for that switch threw an exception.");
    }
}

}  // namespace graft::debug
