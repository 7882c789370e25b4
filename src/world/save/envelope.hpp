// A save is 8 bytes of magic; its format, length and checksum as little-endian 64-bit numbers; then
// MessagePack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "world/save/verdict.hpp"

namespace graft::detail {

inline constexpr std::uint64_t save_format = 2;

struct Payload {
    std::uint64_t format;
    std::string_view bytes;
};

[[nodiscard]] std::vector<std::byte> seal(std::string_view payload, std::uint64_t format = save_format);
/// The payload is empty if the save is refused.
[[nodiscard]] Payload unseal(std::span<const std::byte> save, Verdict& verdict);

}  // namespace graft::detail
