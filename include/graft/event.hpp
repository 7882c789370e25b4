#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include <graft/detail/name_hash.hpp>
#include <graft/fwd.hpp>

namespace graft {

/// An event's name, reduced to a number. `constexpr Event hit{"Hit"};` does that at compile time.
class Event {
public:
    constexpr Event() noexcept = default;

    template <std::convertible_to<std::string_view> Name>
    // NOLINTNEXTLINE(google-explicit-constructor): `send(agent, "Hit")` must work.
    constexpr Event(const Name& name) noexcept : hash_(detail::name_hash(name)) {}

    friend constexpr bool operator==(Event, Event) = default;

private:
    friend struct detail::Access;
    std::uint64_t hash_ = 0;
};

}  // namespace graft
