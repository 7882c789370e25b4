#include "studio/debug/mailbox.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>

namespace graft::debug {

void Mailbox::take(Outgoing& outgoing) {
    for (const AgentId agent : outgoing.forgotten) {
        histories_.erase(agent);
    }
    for (const FramePtr& frame : outgoing.frames) {
        histories_[frame->agent].add(frame, ticks_to_keep_);
    }
    outgoing.forgotten.clear();
    outgoing.frames.clear();
    if (outgoing.roster) {
        roster_ = std::exchange(outgoing.roster, nullptr);
    }
    if (outgoing.controls) {
        controls_ = std::exchange(outgoing.controls, nullptr);
    }
}

void Mailbox::try_exchange(Outgoing& outgoing, Incoming& incoming) {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (!lock) {
        return;
    }
    take(outgoing);
    std::ranges::move(commands_, std::back_inserter(incoming.commands));
    commands_.clear();
    incoming.shown.clear();
    for (const auto& [page, agent] : pages_) {
        incoming.shown.push_back(agent);
    }
}

Excerpt Mailbox::history(Outgoing& outgoing, AgentId agent) {
    const std::lock_guard lock{mutex_};
    take(outgoing);
    const auto found = histories_.find(agent);
    return found != histories_.end() ? found->second.after(nullptr) : Excerpt{};
}

std::uint64_t Mailbox::open_page() {
    const std::lock_guard lock{mutex_};
    pages_[++pages_opened_] = {};
    return pages_opened_;
}

void Mailbox::close_page(std::uint64_t page) {
    const std::lock_guard lock{mutex_};
    pages_.erase(page);
    if (pages_.empty()) {
        // It would be out of date by the time the next page opens.
        roster_ = nullptr;
    }
}

Delivery Mailbox::collect(std::uint64_t page, const FramePtr& last_sent) {
    const std::lock_guard lock{mutex_};
    Delivery delivery{pages_.at(page), {}, roster_, controls_};
    if (const auto found = histories_.find(delivery.agent); found != histories_.end()) {
        delivery.excerpt = found->second.after(last_sent);
    }
    return delivery;
}

bool Mailbox::post(Command command) {
    const std::lock_guard lock{mutex_};
    if (const auto* show = std::get_if<commands::Show>(&command)) {
        if (const auto page = pages_.find(show->page); page != pages_.end()) {
            page->second = show->agent;
        }
        return true;
    }
    if (commands_.size() == most_commands) {
        return false;
    }
    commands_.push_back(std::move(command));
    return true;
}

}  // namespace graft::debug
