#include "world/save/saved_sleep.hpp"

#include <nlohmann/json.hpp>

namespace graft::detail {

void write_sleep(const Sleep& sleep, Packer& entry) {
    entry.open_map();
    if (sleep.wake_time != Time::zero()) {
        entry.field("sleeps_until", sleep.wake_time.count());
    }
    if (sleep.ticket != 0) {
        entry.field("ticket", sleep.ticket);
    }
    if (sleep.cause != WakeCause::None) {
        entry.field("woken_by", static_cast<unsigned>(sleep.cause));
    }
    if (sleep.answer) {
        entry.field("answer", static_cast<unsigned>(*sleep.answer));
    }
    entry.close();
}

Sleep read_sleep(SavedValue entry) {
    const auto choice = [&](const char* name, auto last) {
        const std::uint64_t number = entry.find(name).number();
        const bool fits =
            entry.verdict().require(number <= static_cast<std::uint64_t>(last), "a sleeping action");
        return fits ? static_cast<decltype(last)>(number) : last;
    };
    const SavedValue until = entry.find("sleeps_until");
    const bool has_time = until && entry.verdict().require(until.json().is_number_integer(), "a time");
    return {.wake_time = Time{has_time ? until.json().get<Time::rep>() : 0},
            .ticket = entry.find("ticket").number(),
            .cause = choice("woken_by", WakeCause::Wake),
            .answer = entry.find("answer") ? std::optional{choice("answer", Status::Running)} : std::nullopt};
}

}  // namespace graft::detail
