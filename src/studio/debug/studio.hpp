#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <graft/debug.hpp>

#include "studio/debug/mailbox.hpp"
#include "studio/debug/routes.hpp"
#include "studio/debug/session.hpp"

namespace graft::debug {

/// The page, with all that serves it.
struct Studio {
    explicit Studio(Options options)
        : mailbox{std::max<std::size_t>(options.history, 1)},
          session{mailbox, std::move(options.agent_name)},
          server{{options.port, options.secret}, live_routes(mailbox)} {}

    Mailbox mailbox;
    Session session;
    http::Server server;
};

}  // namespace graft::debug
