// The debugger's part on the server's threads. It sees the world only through the mailbox.
// The routes are private to the page.
#pragma once

#include <string>

#include "studio/http/server.hpp"

namespace graft::debug {

class Mailbox;

[[nodiscard]] http::Routes live_routes(Mailbox& mailbox);

/// The same page, showing the text of a recording.
[[nodiscard]] http::Routes recording_routes(std::string recording);

}  // namespace graft::debug
