#include "studio/debug/session.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "studio/debug/wire.hpp"

namespace graft::debug {

namespace {

/// Going back to one of these finds its past still there.
constexpr std::size_t most_recent_agents = 8;
/// How long a pause and breakpoints outlast the last page: enough to refresh it.
constexpr std::chrono::seconds wait_for_page{5};
/// A game may write keys on every frame of a long pause, and each look that finds a change is kept.
constexpr std::chrono::milliseconds between_looks{250};

}  // namespace

void Session::attach(WorldBase& next) {
    if (next.add_observer(*this)) {
        controls_.reload = nullptr;
        on_restored();
    }
}

bool Session::record(AgentId agent) {
    if (world() == nullptr || !world()->contains(agent)) {
        return false;
    }
    pinned_.insert(agent);
    start_recorder(agent);
    return true;
}

void Session::stop_recording(AgentId agent) {
    pinned_.erase(agent);
    drop_unwanted_recorders();
}

std::string Session::recording(AgentId agent) {
    const Excerpt excerpt = mailbox_.history(outgoing_, agent);
    const bool exists = world() != nullptr && world()->contains(agent);
    return excerpt.frames.empty() ? "" : write_recording(exists ? census_.name_of(agent) : "", excerpt);
}

void Session::add_switch(Switch choice) {
    controls_.switches.push_back({std::move(choice.name), std::move(choice.choices), choice.chosen});
    switch_callbacks_.push_back(
        std::make_shared<std::function<void(std::size_t)>>(std::move(choice.on_change)));
    controls_changed_ = true;
}

void Session::remove_switches() {
    controls_.switches.clear();
    switch_callbacks_.clear();
    controls_changed_ = true;
}

void Session::start_recorder(AgentId agent) {
    const auto [entry, is_new] = recorders_.try_emplace(agent, agent);
    if (is_new) {
        watch(agent);
        note(entry->second.note_outside_changes(*world(), tick_));
    }
}

void Session::drop_unwanted_recorders() {
    std::erase_if(recorders_, [&](const auto& entry) {
        const AgentId agent = entry.first;
        if (pinned_.contains(agent) || std::ranges::count(recent_, agent) > 0 ||
            !entry.second.breakpoints.empty()) {
            return false;
        }
        unwatch(agent);
        std::erase_if(outgoing_.frames, [&](const FramePtr& frame) { return frame->agent == agent; });
        outgoing_.forgotten.push_back(agent);
        return true;
    });
}

void Session::follow_pages() {
    if (!incoming_.shown.empty()) {
        page_last_seen_ = std::chrono::steady_clock::now();
    } else if (!page_last_seen_) {
        return;
    } else if (std::chrono::steady_clock::now() - *page_last_seen_ > wait_for_page) {
        page_last_seen_.reset();
        recent_.clear();
        for (auto& [agent, recorder] : recorders_) {
            recorder.breakpoints.clear();
        }
        set_paused(false);
    }
    for (const AgentId agent : incoming_.shown) {
        if (world()->contains(agent)) {
            std::erase(recent_, agent);
            recent_.push_back(agent);
            start_recorder(agent);
        }
    }
    if (recent_.size() > most_recent_agents) {
        recent_.erase(recent_.begin(), recent_.end() - most_recent_agents);
    }
    drop_unwanted_recorders();
}

void Session::take_requests() {
    mailbox_.try_exchange(outgoing_, incoming_);
    follow_pages();
    while (!incoming_.commands.empty()) {
        // Whoever sent it, a pause must end once no page is open.
        page_last_seen_ = std::chrono::steady_clock::now();
        const Command command = std::move(incoming_.commands.front());
        incoming_.commands.pop_front();
        std::visit([this](const auto& specific) { carry_out(specific); }, command);
    }
    if (!incoming_.shown.empty()) {
        if (std::shared_ptr<const Roster> roster = census_.advance(*world())) {
            outgoing_.roster = std::move(roster);
        }
    }
}

void Session::note(FramePtr frame) {
    if (frame) {
        if (frame->breakpoint) {
            set_paused(true, frame->agent);
        }
        outgoing_.frames.push_back(std::move(frame));
    }
}

void Session::note_outside_changes() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) {
        return;
    }
    next_look_ = now + between_looks;
    for (auto& [agent, recorder] : recorders_) {
        note(recorder.note_outside_changes(*world(), tick_));
    }
}

void Session::publish() {
    if (std::exchange(controls_changed_, false)) {
        controls_.breakpoints.clear();
        for (const auto& [agent, recorder] : recorders_) {
            controls_.breakpoints[agent] = recorder.breakpoints;
        }
        outgoing_.controls = std::make_shared<const Controls>(controls_);
    }
    mailbox_.try_exchange(outgoing_, incoming_);
}

void Session::serve() {
    if (world() != nullptr) {
        take_requests();
        note_outside_changes();
        publish();
    }
}

void Session::before_tick(Time /*dt*/) {
    take_requests();
    hold(controls_.is_paused && steps_asked_ == 0);
    if (world()->is_held()) {
        note_outside_changes();
        publish();
        return;
    }
    ++tick_;
    steps_asked_ -= std::min<std::uint64_t>(steps_asked_, 1);
    for (const auto& [agent, recorder] : recorders_) {
        // A loaded save brings back agents whose watches went when they did.
        if (world()->contains(agent)) {
            watch(agent);
        }
    }
}

void Session::on_trace(const Trace& trace) {
    if (const auto found = recorders_.find(trace.agent()); found != recorders_.end()) {
        note(found->second.note_trace(*world(), tick_, trace));
    }
}

void Session::after_tick() {
    for (auto& [agent, recorder] : recorders_) {
        note(recorder.note_end_of_tick(*world(), tick_));
        const auto published = controls_.breakpoints.find(agent);
        // Another tree ends an agent's breakpoints.
        if (published != controls_.breakpoints.end() &&
            published->second.size() != recorder.breakpoints.size()) {
            controls_changed_ = true;
        }
    }
    const auto is_long_gone = [&](AgentId agent) {
        return tick_ - recorders_.at(agent).last_tick() >= mailbox_.ticks_to_keep();
    };
    if (std::erase_if(pinned_, is_long_gone) > 0) {
        drop_unwanted_recorders();
    }
    hold(controls_.is_paused);
    publish();
}

void Session::on_outline_changed(AgentId agent, std::span<const NodeIndex> kept) {
    if (const auto found = recorders_.find(agent); found != recorders_.end()) {
        found->second.follow_edit(*world(), kept);
        controls_changed_ = controls_changed_ || !found->second.breakpoints.empty();
    }
}

void Session::on_log(AgentId agent, LogLevel level, std::string_view line) {
    if (const auto found = recorders_.find(agent); found != recorders_.end()) {
        found->second.note_log({level, std::string{line}});
    }
}

void Session::on_restored() {
    for (auto& [agent, recorder] : recorders_) {
        note(recorder.note_restoring(*world(), tick_));
    }
    controls_changed_ = true;
}

void Session::on_reload(const ReloadReport& report) {
    controls_.reload = std::make_shared<const ReloadReport>(report);
    ++controls_.reloads;
    controls_changed_ = true;
    for (auto& [agent, recorder] : recorders_) {
        note(recorder.note_reload(*world(), tick_, controls_.reload));
    }
    publish();
}

}  // namespace graft::debug
