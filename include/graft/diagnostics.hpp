#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <utility>
#include <vector>

namespace graft {

/// A place in a file. Lines and columns count from 1, and columns count characters, not bytes.
struct Location {
    std::string file;
    int line = 1;
    int column = 1;

    friend bool operator==(const Location&, const Location&) = default;
};

enum class Severity : std::uint8_t { Warning, Error };

/// One problem in a file.
class Diagnostic {
public:
    Diagnostic(Severity severity, Location location, std::string message)
        : severity_(severity), location_(std::move(location)), message_(std::move(message)) {}

    [[nodiscard]] Severity severity() const noexcept { return severity_; }
    [[nodiscard]] const Location& location() const noexcept { return location_; }
    [[nodiscard]] const std::string& message() const noexcept { return message_; }

    /// `FILE:LINE:COLUMN: error: MESSAGE`, on one line.
    [[nodiscard]] std::string to_string() const;

private:
    Severity severity_;
    Location location_;
    std::string message_;
};

/// The problems found by one load, each once, in order of file and position.
class Diagnostics {
public:
    Diagnostics() = default;
    explicit Diagnostics(std::vector<Diagnostic> list) : list_(std::move(list)) {}

    [[nodiscard]] bool has_errors() const noexcept;
    [[nodiscard]] bool empty() const noexcept { return list_.empty(); }
    [[nodiscard]] std::size_t size() const noexcept { return list_.size(); }
    [[nodiscard]] const Diagnostic& operator[](std::size_t index) const { return list_[index]; }
    [[nodiscard]] auto begin() const noexcept { return list_.begin(); }
    [[nodiscard]] auto end() const noexcept { return list_.end(); }

    /// One line for each, each ending in a newline.
    [[nodiscard]] std::string to_string() const;

private:
    std::vector<Diagnostic> list_;
};

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic);
std::ostream& operator<<(std::ostream& stream, const Diagnostics& diagnostics);

}  // namespace graft
