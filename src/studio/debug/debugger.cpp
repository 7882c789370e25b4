#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include <graft/debug.hpp>

#include "studio/debug/mailbox.hpp"
#include "studio/debug/routes.hpp"
#include "studio/debug/session.hpp"
#include "studio/debug/wire.hpp"

namespace graft::debug {

struct Debugger::Parts {
    explicit Parts(Options options)
        : mailbox{std::max<std::size_t>(options.history, 1)},
          session{mailbox, std::move(options.agent_name)},
          server{options.port, live_routes(mailbox)} {}

    Mailbox mailbox;
    Session session;
    http::Server server;
};

Debugger::Debugger(WorldBase& world, Options options) : parts_(std::make_unique<Parts>(std::move(options))) {
    world.add_observer(parts_->session);
}

Debugger::~Debugger() = default;

Debugger::operator bool() const noexcept {
    return static_cast<bool>(parts_->server);
}

std::string Debugger::url() const {
    return parts_->server.url();
}

std::string Debugger::url(AgentId agent) const {
    return *this ? url() + "#agent=" + id_text(agent) : "";
}

Result Debugger::record(AgentId agent) {
    return Result{parts_->session.record(agent) ? Error::None : Error::StaleAgent};
}

void Debugger::stop_recording(AgentId agent) {
    parts_->session.stop_recording(agent);
}

std::string Debugger::recording(AgentId agent) {
    return parts_->session.recording(agent);
}

void Debugger::add_switch(Switch choice) {
    parts_->session.add_switch(std::move(choice));
}

void Debugger::serve() {
    parts_->session.serve();
}

}  // namespace graft::debug
