#pragma once

#include <cstdint>
#include <string_view>

namespace graft::detail {

/// 64-bit FNV-1a. Saves hold these values, so it must never change.
[[nodiscard]] constexpr std::uint64_t name_hash(std::string_view name) noexcept {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : name) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return hash;
}

}  // namespace graft::detail
