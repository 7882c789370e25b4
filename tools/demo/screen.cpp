#include "screen.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace demo {
namespace {

constexpr std::string_view hide_cursor = "\x1b[?25l";
constexpr std::string_view show_cursor = "\x1b[?25h";
constexpr std::string_view erase_below = "\x1b[J";
constexpr std::string_view clip_long_lines = "\x1b[?7l";
constexpr std::string_view wrap_long_lines = "\x1b[?7h";

}  // namespace

Screen::Screen() : terminal_(isatty(fileno(stdout)) != 0) {
    if (terminal_) {
        std::cout << hide_cursor;
    }
}

Screen::~Screen() {
    if (terminal_) {
        std::cout << show_cursor << std::flush;
    }
}

void Screen::say(Style style, std::string_view line) {
    const std::string story = painter_.styled(style, line) + '\n';
    if (terminal_) {
        redraw(story);
    } else {
        std::cout << story;
    }
}

void Screen::animate(const Level& level, std::chrono::milliseconds duration) {
    if (terminal_) {
        picture_ = painter_.picture(level);
        redraw("");
        std::this_thread::sleep_for(duration);
    }
}

void Screen::still(const Level& level) const {
    if (!terminal_) {
        std::cout << '\n' << painter_.picture(level) << '\n';
    }
}

void Screen::redraw(std::string_view story) {
    std::string text;
    if (lines_drawn_ > 0) {
        text = "\r\x1b[" + std::to_string(lines_drawn_) + "A";
    }
    if (!story.empty()) {
        text.append(erase_below).append(story);
    }
    // A line that wrapped would spoil the count of lines to go back up.
    text.append(clip_long_lines).append(picture_).append(wrap_long_lines);
    lines_drawn_ = std::ranges::count(picture_, '\n');
    std::cout << text << std::flush;
}

}  // namespace demo
