// The debugger's part on the server's threads. It sees the world only through the mailbox.
// The routes are private to the page.
#pragma once

#include <string>

#include "studio/http/server.hpp"

namespace graft::debug {

class Mailbox;

/// Adds the page, and all that its debugger asks for.
[[nodiscard]] http::Routes live_routes(Mailbox& mailbox, http::Routes routes);

/// The same page, showing the text of a recording.
[[nodiscard]] http::Routes recording_routes(std::string recording);

}  // namespace graft::debug
