
#include <memory>
#include <string>
#include <utility>

#include <graft/debug.hpp>

#include "studio/debug/studio.hpp"
#include "studio/debug/wire.hpp"

namespace graft::debug {

struct Debugger::Parts : Studio {
    using Studio::Studio;
};

Debugger::Debugger(WorldBase& world, Options options) : parts_(std::make_unique<Parts>(std::move(options))) {
    parts_->session.attach(world);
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
