#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "level.hpp"
#include "picture.hpp"

namespace demo {

/// Standard output. On a terminal, the story grows above a picture that is redrawn in place, in real time.
/// Anywhere else, it is plain text with a few stills, and takes no time.
class Screen {
public:
    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// Adds a line to the story.
    void say(Style style, std::string_view line);
    /// Shows one frame for that long, on a terminal only.
    void animate(const Level& level, std::chrono::milliseconds duration);
    /// Prints the picture where there is no animation.
    void still(const Level& level) const;

private:
    /// Writes `story` where the picture stood, and the picture below it.
    void redraw(std::string_view story);

    bool terminal_;
    Painter painter_{terminal_};
    std::string picture_;
    std::ptrdiff_t lines_drawn_ = 0;
};

}  // namespace demo
