#pragma once

#include <cstdint>
#include <functional>

#include "commands.hpp"
#include "studio/http/server.hpp"

namespace graft::cli {

/// The secret is that of the variable GRAFT_SECRET, since other users can read a command line.
[[nodiscard]] http::Address address_for(std::uint16_t port);

/// Prints the server's address, then calls `on_frame` about 60 times a second until Ctrl+C.
ExitStatus serve_until_interrupted(const http::Server& server, std::uint16_t port,
                                   const std::function<void()>& on_frame);

}  // namespace graft::cli
