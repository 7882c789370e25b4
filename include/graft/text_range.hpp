#pragma once

#include <cstddef>

namespace graft {

struct TextPosition {
    /// In bytes from the start of the file, a byte-order mark included.
    std::size_t offset = 0;
    // These count as in a Location.
    int line = 1;
    int column = 1;

    friend bool operator==(const TextPosition&, const TextPosition&) = default;
};

/// A part of a file's text. `end` is just after its last character.
struct TextRange {
    TextPosition begin;
    TextPosition end;

    friend bool operator==(const TextRange&, const TextRange&) = default;
};

}  // namespace graft
