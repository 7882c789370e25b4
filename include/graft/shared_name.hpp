#pragma once

#include <cstdint>
#include <string_view>

#include <graft/detail/name_hash.hpp>

namespace graft {

/// The name of a place or a pause that the members of a group share, reduced to a number. As a Param, it is
/// literal text.
class SharedName {
public:
    constexpr SharedName() noexcept = default;
    constexpr explicit SharedName(std::string_view name) noexcept : hash_(detail::name_hash(name)) {}

    [[nodiscard]] constexpr std::uint64_t hash() const noexcept { return hash_; }

private:
    std::uint64_t hash_ = 0;
};

}  // namespace graft
