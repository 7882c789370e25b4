#include "world/core/unknown_events.hpp"

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "base/suggestion.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

/// Names beyond so many count as one fault that repeats, since a game may make them up as it runs.
constexpr std::size_t most_unknown_names = 20;

}  // namespace

void UnknownEvents::warn() {
    for_each_ticker([this](Ticker& ticker) {
        for (const Ticker::UnreadEvent& unread : ticker.unread_events()) {
            if (!is_known(unread.event)) {
                const std::uint64_t key = ++warnings_ <= most_unknown_names ? warnings_ : 0;
                reporter_.write_fault(
                    LogLevel::Warning, name_hash("unknown event") + key, [&] { return describe(unread); },
                    unread.agent);
            }
            ticker.known_events.add(unread.event);
        }
        ticker.clear_unread_events();
    });
}

void UnknownEvents::forget() {
    for_each_ticker([](Ticker& ticker) { ticker.known_events = {}; });
    warnings_ = 0;
}

bool UnknownEvents::has_judged(Event event) const {
    bool known = false;
    for_each_ticker([&](const Ticker& ticker) { known = known || ticker.known_events.contains(event); });
    return known;
}

bool UnknownEvents::is_known(Event event) const {
    bool known = has_judged(event);
    for (TreeIndex tree = 0; tree < library_.size() && !known; ++tree) {
        known = library_.program(tree)->listens_for(event);
    }
    return known;
}

std::string UnknownEvents::describe(const Ticker::UnreadEvent& unread) const {
    const std::string_view sent = unread.event.name();
    const bool is_cut = Event{sent} != unread.event;
    // A name that was cut short is compared with as much of each known one.
    std::map<std::string_view, std::string_view> whole_names;
    std::vector<std::string_view> names;
    for (TreeIndex tree = 0; tree < library_.size(); ++tree) {
        for (const auto& [hash, name] : library_.program(tree)->named_events) {
            const std::string_view compared =
                std::string_view{name}.substr(0, is_cut ? sent.size() : name.size());
            if (library_.program(tree)->listens_for(Event{name}) &&
                whole_names.try_emplace(compared, name).second) {
                names.push_back(compared);
            }
        }
    }
    const std::string line = "agent " + std::to_string(unread.agent.bits()) + " was sent the event " +
                             in_quotes(std::string{sent} + (is_cut ? "..." : "")) +
                             ", which no loaded tree listens for and no callback has asked for";
    if (!is_cut) {
        return line + did_you_mean(sent, names);
    }
    const auto nearest = whole_names.contains(sent) ? sent : nearest_name(sent, names);
    return nearest ? line + "; did you mean " + in_quotes(whole_names[*nearest]) + '?' : line;
}

}  // namespace graft::detail
