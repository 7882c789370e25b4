// The commands of the `graft` program. Each returns the exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenario/runner.hpp"

namespace graft::importer {
struct Request;
}

namespace graft::cli {

enum ExitStatus : std::uint8_t { Fine = 0, BadInput = 1, WrongCall = 2 };

/// The flags that `check` and `test` share.
struct ReportOptions {
    bool json = false;
    bool strict = false;
    bool watch = false;
};

ExitStatus run_command(const std::string& scenario, const scenario::SaveFiles& saves);
ExitStatus test_command(const std::vector<std::string>& paths, const ReportOptions& options,
                        bool with_coverage);
ExitStatus check_command(const std::vector<std::string>& paths, const std::optional<std::string>& nodes_file,
                         const ReportOptions& options);
ExitStatus import_command(const importer::Request& request);
/// `kind` is "tree", "scenario" or "nodes".
ExitStatus schema_command(const std::string& kind, const std::optional<std::string>& nodes_file);
ExitStatus nodes_command(const std::optional<std::string>& nodes_file);
/// `format` is "dot" or "mermaid".
ExitStatus graph_command(const std::string& tree, const std::string& format,
                         const std::optional<std::string>& nodes_file);

// These print the address of a page, and serve it until interrupted.
ExitStatus debug_scenario_command(const std::string& path, std::uint16_t port);
ExitStatus debug_recording_command(const std::string& path, std::uint16_t port);
/// `path` is a folder, or a tree in one.
ExitStatus edit_command(const std::string& path, std::uint16_t port);

}  // namespace graft::cli
