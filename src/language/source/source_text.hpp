#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <graft/diagnostics.hpp>
#include <graft/text_range.hpp>

#include "base/string.hpp"

namespace graft::detail {

/// A file's text without its byte-order mark, and the way from byte offsets to lines and columns.
class SourceText {
public:
    SourceText(std::string_view path, std::string_view bytes);

    [[nodiscard]] const String& path() const { return path_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    /// Takes constant time, however long the line.
    [[nodiscard]] Location locate(std::size_t offset) const;
    [[nodiscard]] TextPosition position(std::size_t offset) const;
    /// Takes logarithmic time.
    [[nodiscard]] Excerpt excerpt(const Location& location) const;

    /// The first offset from `offset` on that is neither white space nor in a comment.
    [[nodiscard]] std::size_t skip_blanks(std::size_t offset) const;

private:
    struct Mark {
        int line = 1;
        int column = 1;

        friend auto operator<=>(const Mark&, const Mark&) = default;
    };
    [[nodiscard]] Mark advance(Mark mark, std::size_t from, std::size_t to) const;

    String path_;
    String text_;
    /// The length of the byte-order mark.
    std::size_t skipped_bytes_;
    Vector<Mark> marks_;
};

}  // namespace graft::detail
