#include <algorithm>
#include <ostream>

#include <graft/diagnostics.hpp>

#include "base/text.hpp"
#include "source/problems.hpp"

namespace graft {

std::string Diagnostic::to_string() const {
    return detail::printable(detail::to_string(location_) +
                             (severity_ == Severity::Error ? ": error: " : ": warning: ") + message_);
}

bool Diagnostics::has_errors() const noexcept {
    return std::ranges::any_of(list_,
                               [](const Diagnostic& each) { return each.severity() == Severity::Error; });
}

std::string Diagnostics::to_string() const {
    std::string text;
    for (const Diagnostic& diagnostic : list_) {
        text += diagnostic.to_string() + '\n';
    }
    return text;
}

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic) {
    return stream << diagnostic.to_string();
}

std::ostream& operator<<(std::ostream& stream, const Diagnostics& diagnostics) {
    return stream << diagnostics.to_string();
}

}  // namespace graft
