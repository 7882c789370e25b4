#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <tuple>

#include <graft/diagnostics.hpp>

namespace graft::detail {

/// `FILE:LINE:COLUMN`.
[[nodiscard]] std::string to_string(const Location& location);

/// Collects diagnostics. One that is reported again, as from each use of a subtree, is kept once.
class Problems {
public:
    void error(const Location& location, std::string message);
    void warning(const Location& location, std::string message);

    /// Counts repeats too, so comparing two readings tells whether the work between them went wrong.
    [[nodiscard]] std::size_t error_count() const { return error_count_; }
    [[nodiscard]] bool has_errors() const { return error_count_ > 0; }
    /// Whether there are so many errors that looking for more is pointless.
    [[nodiscard]] bool is_full() const;

    [[nodiscard]] Diagnostics diagnostics() const;

private:
    using Entries = std::set<std::tuple<std::string, int, int, std::string>>;

    Entries errors_;
    Entries warnings_;
    std::size_t error_count_ = 0;
};

}  // namespace graft::detail
