#pragma once

#include <cstddef>
#include <iosfwd>
#include <set>
#include <string>
#include <utility>

#include <graft/diagnostics.hpp>
#include <graft/world_options.hpp>

#include "scenario/known_subtrees.hpp"

namespace graft::scenario {

/// What a step expected, and what it got.
struct Difference {
    std::string expected;
    std::string actual;
};

/// Takes what a command has to tell, and by default writes it to a stream.
class Audience {
public:
    explicit Audience(std::ostream& log, KnownSubtrees subtrees = KnownSubtrees{})
        : log_(log), subtrees_(std::move(subtrees)) {}
    Audience(const Audience&) = delete;
    Audience& operator=(const Audience&) = delete;
    virtual ~Audience() = default;

    /// A warning is shown once, however many loads repeat it.
    void tell(const Diagnostic& diagnostic);
    void tell(const Diagnostics& diagnostics);
    void tell(const Diagnostic& diagnostic, const Difference& difference) { show(diagnostic, &difference); }

    /// Writes a line of the world's own log. One that is not Info counts as a warning.
    void log(LogLevel level, std::string_view line);
    [[nodiscard]] std::size_t warning_count() const { return warnings_.size(); }

protected:
    /// `difference` may be null.
    virtual void show(const Diagnostic& diagnostic, const Difference* difference);

private:
    std::ostream& log_;
    KnownSubtrees subtrees_;
    std::set<std::string> warnings_;
};

}  // namespace graft::scenario
