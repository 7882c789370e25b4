#pragma once

#include <iosfwd>
#include <optional>
#include <string>

namespace graft::scenario {

struct SaveFiles {
    /// To start from.
    std::optional<std::string> load;
    /// To write after the last step.
    std::optional<std::string> save;
};

/// Writes the trace to `trace`, and diagnostics and the world's log to `log`. False if the input is at fault.
[[nodiscard]] bool run_scenario(const std::string& path, const SaveFiles& saves, std::ostream& trace,
                                std::ostream& log);

/// Runs it against its `expect`s, and writes the first difference to `log`. False if there is one, or if the
/// input is at fault.
[[nodiscard]] bool test_scenario(const std::string& path, std::ostream& log);

}  // namespace graft::scenario
