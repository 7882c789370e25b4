#include "scenario/audience.hpp"

#include <ostream>

#include "base/text.hpp"

namespace graft::scenario {

void Audience::tell(const Diagnostic& diagnostic) {
    if (diagnostic.severity() == Severity::Error ||
        (!subtrees_.excuse(diagnostic) && warnings_.insert(diagnostic.to_string()).second)) {
        show(diagnostic, nullptr);
    }
}

void Audience::tell(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        tell(diagnostic);
    }
}

void Audience::log(LogLevel level, std::string_view line) {
    if (level != LogLevel::Info) {
        warnings_.emplace(line);
        log_ << "warning: ";
    }
    log_ << line << '\n';
}

void Audience::show(const Diagnostic& diagnostic, const Difference* difference) {
    log_ << diagnostic << '\n';
    if (difference != nullptr) {
        log_ << "  expected: " << detail::printable(difference->expected)
             << "\n  actual:   " << detail::printable(difference->actual) << '\n';
    }
}

}  // namespace graft::scenario
