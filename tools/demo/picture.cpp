#include "picture.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace demo {
namespace {

std::string repeated(std::string_view text, long count) {
    std::string result;
    for (; count > 0; --count) {
        result += text;
    }
    return result;
}

bool stands_on(Vec3 position, Vec3 cell) {
    return Vec3{std::round(position.x), std::round(position.y)} == cell;
}

Style style_of(const Guard& guard) {
    if (guard.action == "Patrol") {
        return Style::Cyan;
    }
    return guard.action == "Chase" ? Style::Red : Style::Yellow;
}

}  // namespace

std::string Painter::styled(Style style, std::string_view text) const {
    if (!terminal_) {
        return std::string{text};
    }
    return "\x1b[" + std::to_string(static_cast<int>(style)) + "m" + std::string{text} + "\x1b[0m";
}

std::string Painter::picture(const Level& level) const {
    // A cell is two characters wide, so that it looks square.
    const std::string edge = repeated(glyph("──", "--"), Level::width);
    const std::string side = styled(Style::Grey, glyph("│", "|"));
    std::ostringstream out;
    out << styled(Style::Grey, std::string{glyph("╭", "+")}.append(edge).append(glyph("╮", "+"))) << '\n';
    for (int y = 0; y < Level::height; ++y) {
        out << side;
        for (int x = 0; x < Level::width; ++x) {
            out << cell(level, {static_cast<double>(x), static_cast<double>(y)}) << ' ';
        }
        out << side << '\n';
    }
    out << styled(Style::Grey, std::string{glyph("╰", "+")}.append(edge).append(glyph("╯", "+"))) << '\n';
    for (const Guard& guard : level.guards) {
        out << status_line(guard) << '\n';
    }
    return out.str();
}

std::string Painter::cell(const Level& level, Vec3 point) const {
    if (!level.intruder.escaped && stands_on(level.intruder.position, point)) {
        return styled(Style::Bold, styled(Style::Magenta, "@"));
    }
    std::string ground = " ";
    for (const Guard& guard : level.guards) {
        if (stands_on(guard.position, point)) {
            return styled(Style::Bold, styled(style_of(guard), {&guard.letter, 1}));
        }
        if (distance(guard.position, point) <= guard.sight) {
            ground = styled(style_of(guard), glyph("·", "."));
        }
    }
    return ground;
}

std::string Painter::status_line(const Guard& guard) const {
    constexpr long bar_width = 24;
    const long filled = std::lround(guard.progress * bar_width);
    std::ostringstream name;
    name << "  " << guard.letter << "  " << std::left << std::setw(15) << guard.action;
    std::ostringstream line;
    line << styled(style_of(guard), name.str() + repeated(glyph("█", "#"), filled))
         << styled(Style::Grey, repeated(glyph("░", "-"), bar_width - filled)) << std::setw(5)
         << std::lround(guard.progress * 100) << "%    speed " << guard.speed << "    sight " << guard.sight;
    return line.str();
}

}  // namespace demo
