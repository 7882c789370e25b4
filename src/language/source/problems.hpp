#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <graft/diagnostics.hpp>

#include "base/warnings.hpp"
#include "language/source/source_text.hpp"

namespace graft::detail {

/// `FILE:LINE:COLUMN`.
[[nodiscard]] std::string to_string(const Location& location);

[[nodiscard]] Diagnostics one_error(Location location, std::string message);

/// Collects diagnostics. One that is reported again, as from each use of a subtree, is kept once.
class Problems {
public:
    void error(const Location& location, std::string message, std::vector<Note> notes = {});
    /// One that no tree file is to blame for, and so has no name.
    void warning(const Location& location, std::string message);
    void warning(Warning kind, const Location& location, std::string message, std::vector<Note> notes = {},
                 std::optional<Fix> fix = {});
    /// Those of an earlier load, with their notes and source lines.
    void add_warnings(const Diagnostics& warnings);

    /// Lets the diagnostics about that file show its lines.
    void add_source(std::shared_ptr<const SourceText> source);
    /// Lets them say how it was reached. `use` is in a file that was reached before it.
    void add_use(const std::string& subtree, const Location& use);

    /// Counts repeats too, so comparing two readings tells whether the work between them went wrong.
    [[nodiscard]] std::size_t error_count() const { return error_count_; }
    [[nodiscard]] bool has_errors() const { return error_count_ > 0; }
    /// Whether there are so many errors that looking for more is pointless.
    [[nodiscard]] bool is_full() const;

    [[nodiscard]] bool takes_warnings() const;

    [[nodiscard]] Diagnostics diagnostics() const;

private:
    using Entries = std::map<std::tuple<std::string, int, int, std::string>, DiagnosticDetails>;

    void add_warning(const Location& location, std::string message, DiagnosticDetails details);
    [[nodiscard]] DiagnosticDetails complete(DiagnosticDetails details, const Location& location) const;

    Entries errors_;
    Entries warnings_;
    std::size_t error_count_ = 0;
    std::map<std::string, std::shared_ptr<const SourceText>> sources_;
    std::map<std::string, Location> uses_;
};

}  // namespace graft::detail
