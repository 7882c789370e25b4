#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <graft/fwd.hpp>

namespace graft {

/// A place in a file. Lines and columns count from 1, and columns count characters, not bytes.
struct Location {
    std::string file;
    int line = 1;
    int column = 1;

    friend bool operator==(const Location&, const Location&) = default;
};

enum class Severity : std::uint8_t { Warning, Error };

/// Another place that bears on a problem.
class Note {
public:
    Note(std::string message, Location location)
        : message_(std::move(message)), location_(std::move(location)) {}

    /// Words that "at PLACE" completes, such as "used as a subtree".
    [[nodiscard]] const std::string& message() const noexcept { return message_; }
    [[nodiscard]] const Location& location() const noexcept { return location_; }

private:
    std::string message_;
    Location location_;
};

/// An edit that answers a warning.
struct Fix {
    /// Words for a button, such as "Remove \"abort\"".
    std::string title;
    /// A JSON Patch (RFC 6902) for the file of the warning.
    std::string patch;
};

namespace detail {
struct Excerpt {
    std::string line{};
    std::size_t caret = 0;
};

struct DiagnosticDetails {
    std::string name{};
    std::vector<Note> notes{};
    Excerpt excerpt{};
    std::optional<Fix> fix{};
};
}  // namespace detail

/// One problem in a file.
class Diagnostic {
public:
    [[nodiscard]] Severity severity() const noexcept { return severity_; }
    [[nodiscard]] const Location& location() const noexcept { return location_; }
    [[nodiscard]] const std::string& message() const noexcept { return message_; }
    /// For a warning, the name that a node's "silence" knows it by, such as "repeated-action".
    [[nodiscard]] const std::string& name() const noexcept { return details_.name; }
    /// Other places that it concerns, then the chain of subtrees that led to its file, innermost first.
    [[nodiscard]] const std::vector<Note>& notes() const noexcept { return details_.notes; }

    /// A warning has one only if there is one clear way to answer it.
    [[nodiscard]] const std::optional<Fix>& fix() const noexcept { return details_.fix; }

    /// The line that it is in, with no tabs or control characters, and cut if it is long. Empty if there is
    /// none.
    [[nodiscard]] const std::string& source_line() const noexcept { return details_.excerpt.line; }
    /// How many cells of a terminal come before the problem in source_line(). A wide character takes two.
    [[nodiscard]] std::size_t caret() const noexcept { return details_.excerpt.caret; }

    /// `FILE:LINE:COLUMN: error: MESSAGE`, on one line. A warning's ends in ` [NAME]`.
    [[nodiscard]] std::string to_string() const;

private:
    friend struct detail::Access;
    Diagnostic(Severity severity, Location location, std::string message,
               detail::DiagnosticDetails details = {})
        : severity_(severity),
          location_(std::move(location)),
          message_(std::move(message)),
          details_(std::move(details)) {}

    Severity severity_;
    Location location_;
    std::string message_;
    detail::DiagnosticDetails details_;
};

/// The problems found by one load, each once, in order of file and position.
class Diagnostics {
public:
    Diagnostics() = default;

    [[nodiscard]] bool has_errors() const noexcept;
    [[nodiscard]] bool empty() const noexcept { return list_.empty(); }
    [[nodiscard]] std::size_t size() const noexcept { return list_.size(); }
    [[nodiscard]] const Diagnostic& operator[](std::size_t index) const { return list_[index]; }
    [[nodiscard]] const Diagnostic* begin() const noexcept { return list_.data(); }
    [[nodiscard]] const Diagnostic* end() const noexcept { return list_.data() + list_.size(); }

    /// One line for each, each ending in a newline. `<<` shows more.
    [[nodiscard]] std::string to_string() const;

private:
    friend struct detail::Access;
    explicit Diagnostics(std::vector<Diagnostic> list) : list_(std::move(list)) {}

    std::vector<Diagnostic> list_;
};

/// Writes the line of to_string() and, indented below it, the source line, a caret and the notes. No newline
/// follows the last.
std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic);
/// Writes each so, and ends each with a newline.
std::ostream& operator<<(std::ostream& stream, const Diagnostics& diagnostics);

/// After `stream << graft::color_diagnostics`, diagnostics written to that stream have a terminal's colors.
std::ostream& color_diagnostics(std::ostream& stream);

}  // namespace graft
