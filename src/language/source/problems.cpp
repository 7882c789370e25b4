#include "language/source/problems.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <graft/detail/access.hpp>

#include "base/limits.hpp"

namespace graft::detail {

std::string to_string(const Location& location) {
    return location.file + ':' + std::to_string(location.line) + ':' + std::to_string(location.column);
}

Diagnostics one_error(Location location, std::string message) {
    return Access::make<Diagnostics>(
        std::vector{Access::make<Diagnostic>(Severity::Error, std::move(location), std::move(message))});
}

void Problems::error(const Location& location, std::string message, std::vector<Note> notes) {
    ++error_count_;
    if (!is_full()) {
        errors_.try_emplace({location.file, location.line, location.column, std::move(message)},
                            DiagnosticDetails{.notes = std::move(notes)});
    }
}

void Problems::warning(const Location& location, std::string message) {
    add_warning(location, std::move(message), {});
}

void Problems::warning(Warning kind, const Location& location, std::string message, std::vector<Note> notes,
                       std::optional<Fix> fix) {
    add_warning(location, std::move(message),
                {std::string{name_of(kind)}, std::move(notes), {}, std::move(fix)});
}

void Problems::add_warnings(const Diagnostics& warnings) {
    for (const Diagnostic& each : warnings) {
        add_warning(each.location(), each.message(),
                    {each.name(), each.notes(), {each.source_line(), each.caret()}, each.fix()});
    }
}

void Problems::add_warning(const Location& location, std::string message, DiagnosticDetails details) {
    if (takes_warnings()) {
        warnings_.try_emplace({location.file, location.line, location.column, std::move(message)},
                              std::move(details));
    }
}

void Problems::add_source(std::shared_ptr<const SourceText> source) {
    const std::string& path = source->path();
    sources_[path] = std::move(source);
}

void Problems::add_use(const std::string& subtree, const Location& use) {
    uses_.try_emplace(subtree, use);
}

DiagnosticDetails Problems::complete(DiagnosticDetails details, const Location& location) const {
    if (const auto source = sources_.find(location.file); source != sources_.end()) {
        details.excerpt = source->second->excerpt(location);
    }
    for (auto use = uses_.find(location.file); use != uses_.end(); use = uses_.find(use->second.file)) {
        details.notes.emplace_back("used as a subtree", use->second);
    }
    return details;
}

bool Problems::is_full() const {
    return errors_.size() >= limits::reported_problems;
}

bool Problems::takes_warnings() const {
    return warnings_.size() < limits::reported_problems;
}

Diagnostics Problems::diagnostics() const {
    std::vector<Diagnostic> list;
    const auto add = [&](Severity severity, const Entries& entries) {
        for (const auto& [entry, details] : entries) {
            const auto& [file, line, column, message] = entry;
            const Location location{file, line, column};
            list.push_back(
                Access::make<Diagnostic>(severity, location, message, complete(details, location)));
        }
    };
    add(Severity::Error, errors_);
    add(Severity::Warning, warnings_);
    std::ranges::sort(list, {}, [](const Diagnostic& diagnostic) {
        const Location& at = diagnostic.location();
        return std::tuple_cat(std::tie(at.file, at.line, at.column),
                              std::tuple{diagnostic.severity() != Severity::Error},
                              std::tie(diagnostic.message()));
    });
    if (is_full() || !takes_warnings()) {
        const Location last = list.back().location();
        list.push_back(Access::make<Diagnostic>(is_full() ? Severity::Error : Severity::Warning, last,
                                                "stopped after " + std::to_string(limits::reported_problems) +
                                                    (is_full() ? " errors" : " warnings")));
    }
    return Access::make<Diagnostics>(std::move(list));
}

}  // namespace graft::detail
