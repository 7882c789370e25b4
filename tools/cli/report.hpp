#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "scenario/audience.hpp"

namespace graft::cli {

/// Shows diagnostics as they come or, for --json, keeps them for the end.
class Report : public scenario::Audience {
public:
    /// `trees` are those that the command was given.
    explicit Report(const ReportOptions& options, std::vector<std::string> trees = {});

    /// Whether --strict finds fault.
    [[nodiscard]] bool is_too_warned() const { return options_.strict && warning_count() > 0; }
    /// Those that were kept since the last call.
    [[nodiscard]] nlohmann::json take_diagnostics();

private:
    void show(const Diagnostic& diagnostic, const scenario::Difference* difference) override;

    ReportOptions options_;
    nlohmann::json kept_ = nlohmann::json::array();
};

/// An object with `file`, `line` and `column`.
[[nodiscard]] nlohmann::json place_json(const Location& location);

/// Writes it to standard output, on one line of ASCII.
void print_json(const nlohmann::json& json);

/// Such as "1 tree" or "2 trees".
[[nodiscard]] std::string count_of(std::size_t count, const std::string& noun);

}  // namespace graft::cli
