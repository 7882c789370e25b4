#include "world/save/saved_sleep.hpp"

#include <nlohmann/json.hpp>

#include "world/save/envelope.hpp"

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

Sleep read_sleep(const Json& entry) {
    const auto number = [&](const char* name, auto most) {
        const Json field = entry.value(name, Json(0U));
        require_sound(
            field.is_number_unsigned() && field.get<std::uint64_t>() <= static_cast<std::uint64_t>(most),
            "a sleeping action");
        return static_cast<decltype(most)>(field.get<std::uint64_t>());
    };
    const Json until = entry.value("sleeps_until", Json(0));
    require_sound(until.is_number_integer(), "a time");
    return {
        .wake_time = Time{until.get<Time::rep>()},
        .ticket = number("ticket", ~std::uint64_t{0}),
        .cause = number("woken_by", WakeCause::Wake),
        .answer = entry.contains("answer") ? std::optional{number("answer", Status::Running)} : std::nullopt};
}

}  // namespace graft::detail
