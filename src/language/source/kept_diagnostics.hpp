// The public types hold std::strings, so a world keeps these in their place.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <graft/diagnostics.hpp>

#include "base/string.hpp"

namespace graft::detail {

struct KeptLocation {
    KeptLocation() = default;
    // NOLINTBEGIN(google-explicit-constructor)
    KeptLocation(const Location& location)
        : file(location.file), line(location.line), column(location.column) {}
    operator Location() const { return {file, line, column}; }
    // NOLINTEND(google-explicit-constructor)

    String file;
    int line = 1;
    int column = 1;
};

class KeptDiagnostics {
public:
    KeptDiagnostics() = default;
    explicit KeptDiagnostics(const Diagnostics& diagnostics);

    [[nodiscard]] Diagnostics copy() const;

private:
    struct Entry {
        Severity severity;
        KeptLocation location;
        String message;
        String name;
        String source_line;
        std::size_t caret;
        Vector<std::pair<String, KeptLocation>> notes{};
        /// These are its title and its patch.
        std::optional<std::pair<String, String>> fix{};
    };

    Vector<Entry> entries_;
};

}  // namespace graft::detail
