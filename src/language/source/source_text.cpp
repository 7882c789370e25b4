#include "language/source/source_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/source/excerpt.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t mark_spacing = 64;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

SourceText::SourceText(std::string_view path, std::string_view bytes)
    : path_(path),
      text_(bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)),
      skipped_bytes_(bytes.size() - text_.size()) {
    marks_.reserve((text_.size() / mark_spacing) + 1);
    marks_.emplace_back();
    for (std::size_t end = mark_spacing; end <= text_.size(); end += mark_spacing) {
        marks_.push_back(advance(marks_.back(), end - mark_spacing, end));
    }
}

SourceText::Mark SourceText::advance(Mark mark, std::size_t from, std::size_t to) const {
    for (std::size_t offset = from; offset < to; ++offset) {
        const char byte = text_[offset];
        if (static_cast<signed char>(byte) > '\r') [[likely]] {
            ++mark.column;  // It is ASCII, and ends no line.
        } else if (byte == '\n' || (byte == '\r' && text_[offset + 1] != '\n')) {
            mark = {mark.line + 1, 1};
        } else {
            mark.column += starts_character(byte) ? 1 : 0;
        }
    }
    return mark;
}

Location SourceText::locate(std::size_t offset) const {
    const TextPosition found = position(offset);
    return {path_, found.line, found.column};
}

TextPosition SourceText::position(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const std::size_t index = offset / mark_spacing;
    const Mark mark = advance(marks_[index], index * mark_spacing, offset);
    return {skipped_bytes_ + offset, mark.line, mark.column};
}

Excerpt SourceText::excerpt(const Location& location) const {
    const Mark wanted{location.line, location.column};
    const auto after = std::ranges::lower_bound(marks_, wanted);
    const auto index = static_cast<std::size_t>(after == marks_.begin() ? 0 : after - marks_.begin() - 1);
    std::size_t offset = index * mark_spacing;
    for (Mark mark = marks_[index]; offset < text_.size() && mark < wanted; ++offset) {
        mark = advance(mark, offset, offset + 1);
    }
    // A column is counted at a character's first byte, so the rest of the one before may still be ahead.
    for (int rest = 0; rest < 3 && offset < text_.size() && !starts_character(text_[offset]); ++rest) {
        ++offset;
    }
    return excerpt_at(text_, offset);
}

std::size_t SourceText::skip_blanks(std::size_t offset) const {
    const std::string_view all = text_;
    while (offset < all.size()) {
        const char byte = all[offset];
        if (byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r') {
            ++offset;
        } else if (byte == '/' && text_[offset + 1] == '/') {
            offset = all.find_first_of("\r\n", offset);
        } else if (byte == '/' && text_[offset + 1] == '*') {
            const std::size_t end = all.find("*/", offset + 2);
            if (end == std::string_view::npos) {
                break;
            }
            offset = end + 2;
        } else {
            break;
        }
    }
    return std::min(offset, all.size());
}

}  // namespace graft::detail
