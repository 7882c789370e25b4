#pragma once

#include <cstdint>
#include <string>

#include "commands.hpp"

namespace graft::cli {

/// `graft edit`. It serves the editor for a folder, or a tree's folder, until interrupted, and prints its
/// address first.
ExitStatus edit_command(const std::string& path, std::uint16_t port);

}  // namespace graft::cli
