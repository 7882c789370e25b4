#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <graft/debug.hpp>

#include "studio/debug/mailbox.hpp"
#include "studio/debug/routes.hpp"
#include "studio/debug/session.hpp"

namespace graft::debug {

/// The page, with all that serves it.
struct Studio {
    /// `editing` has the editor's routes, if there is one.
    explicit Studio(Options options, http::Routes editing = {}, std::uint16_t usual_port = 0)
        : mailbox{std::max<std::size_t>(options.history, 1)},
          session{mailbox, std::move(options.agent_name)},
          server{{options.port, options.secret, usual_port}, live_routes(mailbox, std::move(editing))} {}

    Mailbox mailbox;
    Session session;
    http::Server server;
};

}  // namespace graft::debug
