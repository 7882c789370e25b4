#pragma once

#include "commands.hpp"

namespace graft::cli {

/// Flushes standard output, and returns `status`; or says that some of it was lost, as on a full disk, and
/// returns BadInput.
[[nodiscard]] ExitStatus end_output(ExitStatus status);

}  // namespace graft::cli
