#pragma once

namespace graft::cli {

/// Makes the output UTF-8 with plain newlines, and gives diagnostics colors if they go to a terminal, unless
/// NO_COLOR is set.
void prepare_terminal();

}  // namespace graft::cli
