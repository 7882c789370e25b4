#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "level.hpp"

namespace demo {

/// The values are ANSI codes.
enum class Style : std::uint8_t {
    Bold = 1,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Magenta = 35,
    Cyan = 36,
    Grey = 90
};

/// Draws with colours and box characters for a terminal, and in bare ASCII otherwise.
class Painter {
public:
    explicit Painter(bool terminal) : terminal_(terminal) {}

    [[nodiscard]] std::string styled(Style style, std::string_view text) const;
    /// The map, then a line for each guard.
    [[nodiscard]] std::string picture(const Level& level) const;

private:
    [[nodiscard]] std::string_view glyph(std::string_view fancy, std::string_view ascii) const {
        return terminal_ ? fancy : ascii;
    }
    [[nodiscard]] std::string cell(const Level& level, Vec3 point) const;
    [[nodiscard]] std::string status_line(const Guard& guard) const;

    bool terminal_;
};

}  // namespace demo
