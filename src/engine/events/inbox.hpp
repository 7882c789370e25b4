#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/containers.hpp"
#include "engine/events/mailbox.hpp"
#include "language/link/linked_tree.hpp"

namespace graft::detail {

/// An event's index among those of one tick.
using EventPlace = std::uint32_t;
inline constexpr EventPlace no_event = ~EventPlace{0};

/// What the node that is being ticked can see of a tick's events.
struct EventView {
    EventPlace begin = 0;
    EventPlace end = 0;
    /// A transition is being chosen or taken for this event, so that its fields can be read.
    EventPlace subject = no_event;
};

/// The events of one agent's tick, and what becomes of each.
class Inbox {
public:
    Inbox();

    /// Moves the mailbox's events here, but for those whose `keep` has run out.
    void open(Mailbox& mailbox, const LinkedTree& tree, Time now);
    /// Puts the events that are kept back, before any that have been sent since. Returns how many it had to
    /// drop for want of room.
    std::size_t close(Mailbox& mailbox, const LinkedTree& tree);

    [[nodiscard]] std::span<const Event> all() const { return events_; }
    [[nodiscard]] std::span<const Event> visible();
    [[nodiscard]] bool is_taken(EventPlace place) const { return fates_[place] == Fate::Taken; }

    /// Returns the first visible event of that name, or no_event.
    [[nodiscard]] EventPlace find(std::uint64_t name) const {
        for (EventPlace place = view.begin; place < view.end; ++place) {
            if (Access::hash(events_[place]) == name && !is_taken(place)) {
                return place;
            }
        }
        return no_event;
    }

    /// Returns the event whose fields are read by that name: the subject, or else the first that is visible.
    [[nodiscard]] EventPlace find_readable(std::uint64_t name) const;
    /// The same, but it prefers the very one that `event` is a copy of.
    [[nodiscard]] EventPlace find_readable(Event event) const;
    [[nodiscard]] std::span<const NamedValue> fields_of(EventPlace place) const {
        return mail_.fields_of(mail_.letters()[place]);
    }

    void take(EventPlace place);
    /// An event that is used stays visible, but is not kept for another tick.
    void use(EventPlace place);
    void use_visible(std::uint64_t name);
    /// Returns false if that `do` has run for the event before.
    [[nodiscard]] bool note_reaction(EventPlace place, NodeIndex action);

    EventView view;

private:
    enum class Fate : std::uint8_t { Unused, Used, Taken };

    Mailbox mail_;
    Vector<Event> events_;
    Vector<Fate> fates_;
    /// Those of earlier ticks are among the fields.
    Vector<std::pair<EventPlace, NodeIndex>> reactions_;
    bool has_taken_any_ = false;
    Vector<Event> untaken_;
    Mailbox spare_;
};

/// Shows other events, or none, for as long as it lives.
class VisibleEvents {
public:
    VisibleEvents(Inbox& inbox, EventView view) : inbox_(inbox), before_(std::exchange(inbox.view, view)) {}
    VisibleEvents(const VisibleEvents&) = delete;
    VisibleEvents& operator=(const VisibleEvents&) = delete;
    ~VisibleEvents() { inbox_.view = before_; }

private:
    Inbox& inbox_;
    EventView before_;
};

}  // namespace graft::detail
