#include "language/source/excerpt.hpp"

#include <algorithm>
#include <string>

#include "base/characters.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

// With the gutter and the dots, a line of ASCII then fits 120 cells.
constexpr std::size_t most_bytes_before = 70;
constexpr std::size_t most_bytes_shown = 104;

bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

/// Moves back to the start of the character that `offset` is in.
std::size_t character_start(std::string_view text, std::size_t offset) {
    for (int steps = 0; steps < 3 && offset > 0 && offset < text.size() && !starts_character(text[offset]);
         ++steps) {
        --offset;
    }
    return offset;
}

std::string shown(std::string_view part) {
    std::string spaced;
    for (const char byte : part) {
        spaced.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
    }
    return printable(spaced);
}

/// A tool that looks for ": error:" must not find one in a comment. A no-break space looks the same.
void disarm(std::string& line) {
    for (const std::string_view mark : {": error:", ": warning:"}) {
        for (std::size_t at = line.find(mark); at != std::string::npos; at = line.find(mark, at)) {
            line.replace(at + 1, 1, "\xC2\xA0");
        }
    }
}

}  // namespace

Excerpt excerpt_at(std::string_view text, std::size_t offset) {
    std::size_t begin = offset;
    while (begin > 0 && offset - begin < most_bytes_shown && !ends_line(text[begin - 1])) {
        --begin;
    }
    std::size_t end = offset;
    while (end < text.size() && end - offset < most_bytes_shown && !ends_line(text[end])) {
        ++end;
    }
    if (end - begin > most_bytes_shown || offset - begin == most_bytes_shown) {
        begin = character_start(text, offset - std::min(offset - begin, most_bytes_before));
        end = character_start(text, std::min(end, begin + most_bytes_shown));
    }
    const std::string_view line = text.substr(begin, end - begin);
    if (line.find_first_not_of(" \t") == std::string_view::npos ||
        line.find('\0') != std::string_view::npos) {
        return {};
    }
    Excerpt excerpt{begin > 0 && !ends_line(text[begin - 1]) ? "..." : ""};
    excerpt.line += shown(line.substr(0, offset - begin));
    excerpt.caret = display_width(excerpt.line);
    excerpt.line += shown(line.substr(offset - begin));
    excerpt.line += end < text.size() && !ends_line(text[end]) ? "..." : "";
    disarm(excerpt.line);
    return excerpt;
}

}  // namespace graft::detail
