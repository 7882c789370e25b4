#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace graft::testing {

inline std::string to_hex(const void* data, std::size_t size) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const char letter : std::string_view{static_cast<const char*>(data), size}) {
        const auto byte = static_cast<unsigned char>(letter);
        hex += {digits[byte / 16U], digits[byte % 16U]};
    }
    return hex;
}

inline std::string from_hex(const std::string& hex) {
    std::string bytes;
    for (std::size_t index = 0; index < hex.size(); index += 2) {
        bytes += static_cast<char>(std::stoi(hex.substr(index, 2), nullptr, 16));
    }
    return bytes;
}

}  // namespace graft::testing
