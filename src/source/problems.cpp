#include "source/problems.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/limits.hpp"

namespace graft::detail {

std::string to_string(const Location& location) {
    return location.file + ':' + std::to_string(location.line) + ':' + std::to_string(location.column);
}

void Problems::error(const Location& location, std::string message) {
    ++error_count_;
    if (!is_full()) {
        errors_.emplace(location.file, location.line, location.column, std::move(message));
    }
}

void Problems::warning(const Location& location, std::string message) {
    if (warnings_.size() < limits::reported_problems) {
        warnings_.emplace(location.file, location.line, location.column, std::move(message));
    }
}

bool Problems::is_full() const {
    return errors_.size() >= limits::reported_problems;
}

Diagnostics Problems::diagnostics() const {
    std::vector<Diagnostic> list;
    const auto add = [&](Severity severity, const Entries& entries) {
        for (const auto& [file, line, column, message] : entries) {
            list.emplace_back(severity, Location{file, line, column}, message);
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
    if (is_full()) {
        const Location last = list.back().location();
        list.emplace_back(Severity::Error, last,
                          "stopped after " + std::to_string(limits::reported_problems) + " errors");
    }
    return Diagnostics{std::move(list)};
}

}  // namespace graft::detail
