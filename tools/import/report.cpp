#include "import/report.hpp"

#include <algorithm>
#include <tuple>

#include <graft/detail/access.hpp>

#include "base/text.hpp"
#include "import/source.hpp"

namespace graft::importer {

void Report::warn(Location location, std::string message) {
    warnings_.push_back(
        detail::Access::make<Diagnostic>(Severity::Warning, std::move(location), std::move(message)));
}

void Report::warn(const Element& element, const std::string& predicate) {
    warn(element.location, subject_of(element) + ' ' + predicate);
}

void Report::differs(const Element& element, const std::string& how) {
    warn(element, "behaves differently: " + how);
}

Diagnostics Report::diagnostics() const {
    const auto key_of = [](const Diagnostic& warning) {
        const Location& at = warning.location();
        return std::tie(at.file, at.line, at.column, warning.message());
    };
    std::vector<Diagnostic> list = warnings_;
    std::ranges::sort(list, {}, key_of);
    list.erase(std::ranges::unique(list, {}, key_of).begin(), list.end());
    return detail::Access::make<Diagnostics>(std::move(list));
}

std::string subject_of(const Element& element) {
    const std::string& identity = element.uuid.empty() ? element.label : element.uuid;
    return detail::in_quotes(element.type) +
           (identity.empty() ? "" : " (" + detail::in_quotes(identity) + ')');
}

}  // namespace graft::importer
