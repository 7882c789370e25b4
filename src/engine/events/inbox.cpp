#include "engine/events/inbox.hpp"

#include <algorithm>
#include <optional>

#include "base/limits.hpp"

namespace graft::detail {
namespace {

std::optional<Time> keep_of(const Letter& letter, const LinkedTree& tree) {
    const EventDeclaration* const declaration =
        tree.has_kept_events ? tree.declaration_of(letter.event) : nullptr;
    return declaration != nullptr ? declaration->keep : std::nullopt;
}

}  // namespace

Inbox::Inbox() {
    mail_.reserve(limits::visible_events, limits::event_fields);
    events_.reserve(limits::visible_events);
    fates_.reserve(limits::visible_events);
    reactions_.reserve(limits::visible_events);
}

void Inbox::open(Mailbox& mailbox, const LinkedTree& tree, Time now) {
    for (const Letter& letter : mailbox.letters()) {
        const bool is_new = letter.first_seen == never;
        if (is_new || now - letter.first_seen <= keep_of(letter, tree).value_or(Time{-1})) {
            mail_.post(letter.event, mailbox.fields_of(letter), is_new ? now : letter.first_seen);
            Access::place(events_.emplace_back(letter.event)) = static_cast<EventPlace>(fates_.size());
            fates_.push_back(Fate::Unused);
        }
    }
    mailbox.clear();
    view = {0, static_cast<EventPlace>(events_.size())};
}

std::size_t Inbox::close(Mailbox& mailbox, const LinkedTree& tree) {
    std::size_t dropped = 0;
    for (EventPlace place = 0; tree.has_kept_events && place < events_.size(); ++place) {
        const Letter& letter = mail_.letters()[place];
        if (fates_[place] != Fate::Unused || !keep_of(letter, tree)) {
            continue;
        }
        if (spare_.size() == limits::event_quota) {
            ++dropped;
            continue;
        }
        spare_.post(letter.event, fields_of(place), letter.first_seen);
        for (const auto& [event, action] : reactions_) {
            if (event == place) {
                spare_.add_field(reaction_of(action));
            }
        }
    }
    if (!spare_.empty()) {
        spare_.post_all(mailbox);
        mailbox.clear();
        mailbox.post_all(spare_);
        spare_.clear();
    }
    mail_.clear();
    events_.clear();
    fates_.clear();
    reactions_.clear();
    has_taken_any_ = false;
    view = {};
    return dropped;
}

std::span<const Event> Inbox::visible() {
    const std::span<const Event> shown = all().subspan(view.begin, view.end - view.begin);
    if (!has_taken_any_) {
        return shown;
    }
    untaken_.reserve(limits::visible_events);
    untaken_.clear();
    for (Event event : shown) {
        if (!is_taken(Access::place(event))) {
            untaken_.push_back(event);
        }
    }
    return untaken_;
}

EventPlace Inbox::find_readable(std::uint64_t name) const {
    return view.subject != no_event && Access::hash(events_[view.subject]) == name ? view.subject
                                                                                   : find(name);
}

EventPlace Inbox::find_readable(Event event) const {
    const EventPlace place = Access::place(event);
    const bool is_here = place >= view.begin && place < view.end && events_[place] == event;
    return is_here ? place : find_readable(Access::hash(event));
}

void Inbox::take(EventPlace place) {
    fates_[place] = Fate::Taken;
    has_taken_any_ = true;
}

void Inbox::use(EventPlace place) {
    fates_[place] = std::max(fates_[place], Fate::Used);
}

void Inbox::use_visible(std::uint64_t name) {
    for (EventPlace place = view.begin; place < view.end; ++place) {
        if (Access::hash(events_[place]) == name) {
            use(place);
        }
    }
}

bool Inbox::note_reaction(EventPlace place, NodeIndex action) {
    const auto is_its_mark = [&](const NamedValue& field) {
        return field.name() == reaction_field && *static_cast<const std::int64_t*>(field.data()) == action;
    };
    if (std::ranges::any_of(fields_of(place), is_its_mark) ||
        std::ranges::count(reactions_, std::pair{place, action}) > 0) {
        return false;
    }
    reactions_.emplace_back(place, action);
    return true;
}

}  // namespace graft::detail
