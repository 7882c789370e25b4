#include "language/source/kept_diagnostics.hpp"

#include <vector>

#include <graft/detail/access.hpp>

namespace graft::detail {

KeptDiagnostics::KeptDiagnostics(const Diagnostics& diagnostics) {
    entries_.reserve(diagnostics.size());
    for (const Diagnostic& each : diagnostics) {
        Entry& entry = entries_.emplace_back(Entry{each.severity(), each.location(), each.message(),
                                                   each.name(), each.source_line(), each.caret()});
        for (const Note& note : each.notes()) {
            entry.notes.emplace_back(note.message(), note.location());
        }
        if (const std::optional<Fix>& fix = each.fix()) {
            entry.fix.emplace(fix->title, fix->patch);
        }
    }
}

Diagnostics KeptDiagnostics::copy() const {
    std::vector<Diagnostic> list;
    for (const Entry& entry : entries_) {
        DiagnosticDetails details{.name = entry.name, .excerpt = {entry.source_line, entry.caret}};
        for (const auto& [message, location] : entry.notes) {
            details.notes.emplace_back(message, location);
        }
        if (entry.fix) {
            details.fix = Fix{entry.fix->first, entry.fix->second};
        }
        list.push_back(
            Access::make<Diagnostic>(entry.severity, entry.location, entry.message, std::move(details)));
    }
    return Access::make<Diagnostics>(std::move(list));
}

}  // namespace graft::detail
