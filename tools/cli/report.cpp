#include "report.hpp"

#include <iostream>
#include <utility>

namespace graft::cli {

Report::Report(const ReportOptions& options, std::vector<std::string> trees)
    : Audience(std::cerr, scenario::KnownSubtrees{std::move(trees)}), options_(options) {}

nlohmann::json Report::take_diagnostics() {
    return std::exchange(kept_, nlohmann::json::array());
}

void Report::show(const Diagnostic& diagnostic, const scenario::Difference* difference) {
    if (!options_.json) {
        Audience::show(diagnostic, difference);
        return;
    }
    nlohmann::json& entry = kept_.emplace_back(place_json(diagnostic.location()));
    entry["severity"] = diagnostic.severity() == Severity::Error ? "error" : "warning";
    entry["message"] = diagnostic.message();
    entry["notes"] = nlohmann::json::array();
    for (const Note& note : diagnostic.notes()) {
        entry["notes"].emplace_back(place_json(note.location()))["message"] = note.message();
    }
    if (!diagnostic.name().empty()) {
        entry["name"] = diagnostic.name();
    }
    if (difference != nullptr) {
        entry["expected"] = difference->expected;
        entry["actual"] = difference->actual;
    }
}

nlohmann::json place_json(const Location& location) {
    return {{"file", location.file}, {"line", location.line}, {"column", location.column}};
}

void print_json(const nlohmann::json& json) {
    std::cout << json.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) << '\n';
}

std::string count_of(std::size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace graft::cli
