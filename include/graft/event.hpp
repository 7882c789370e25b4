#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <graft/detail/name_hash.hpp>
#include <graft/fwd.hpp>

namespace graft {

/// An event's name, reduced to a number. `constexpr Event hit{"Hit"};` does that at compile time.
/// Only that number is compared and saved.
class Event {
public:
    constexpr Event() noexcept = default;

    template <std::convertible_to<std::string_view> Name>
    // NOLINTNEXTLINE(google-explicit-constructor): `send(agent, "Hit")` must work.
    constexpr Event(const Name& name) noexcept : hash_(detail::name_hash(name)) {
        const std::string_view text = name;
        for (std::size_t index = 0; index < text.size() && index < name_.size(); ++index) {
            name_[index] = text[index];
        }
    }

    /// Returns the first 32 bytes of the name, for messages. An event that was read from a save has none. The
    /// view lasts as long as this object.
    [[nodiscard]] constexpr std::string_view name() const noexcept {
        const std::string_view padded{name_.data(), name_.size()};
        return padded.substr(0, padded.find('\0'));
    }

    friend constexpr bool operator==(const Event& left, const Event& right) noexcept {
        return left.hash_ == right.hash_;
    }

private:
    friend struct detail::Access;
    std::uint64_t hash_ = 0;
    std::array<char, 32> name_{};
    /// For one of Context::events(), this tells it from others of its name.
    std::uint32_t place_ = ~std::uint32_t{0};
};

}  // namespace graft
