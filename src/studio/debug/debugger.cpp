#include <memory>
#include <string>
#include <utility>

#include <graft/debug.hpp>
#include <graft/world.hpp>

#include "studio/debug/studio.hpp"
#include "studio/debug/wire.hpp"
#include "studio/edit/editor.hpp"

namespace graft::debug {

namespace {

/// Null unless the game allows editing.
std::unique_ptr<edit::Editor> editor_for(const WorldBase& world, const std::string& folder) {
    if (folder.empty()) {
        return nullptr;
    }
    return std::make_unique<edit::Editor>(
        edit::Folder{folder}, [types = NodesFile{"the game's types", FileContents::of(world.nodes_json())}](
                                  const std::string& /*tree*/) { return types; });
}

}  // namespace

struct Debugger::Parts {
    Parts(const WorldBase& world, Options options)
        : editor(editor_for(world, options.editable_folder)),
          studio(std::move(options), editor ? editor->routes() : http::Routes{},
                 editor ? editor->usual_port() : std::uint16_t{0}) {}

    std::unique_ptr<edit::Editor> editor;
    Studio studio;
};

Debugger::Debugger(WorldBase& world, Options options)
    : parts_(std::make_unique<Parts>(world, std::move(options))) {
    parts_->studio.session.attach(world);
}

Debugger::~Debugger() = default;

Debugger::operator bool() const noexcept {
    return static_cast<bool>(parts_->studio.server);
}

std::string Debugger::url() const {
    return parts_->studio.server.url();
}

std::string Debugger::url(AgentId agent) const {
    return *this ? url() + "#agent=" + id_text(agent) : "";
}

Result Debugger::record(AgentId agent) {
    return Result{parts_->studio.session.record(agent) ? Error::None : Error::StaleAgent};
}

void Debugger::stop_recording(AgentId agent) {
    parts_->studio.session.stop_recording(agent);
}

std::string Debugger::recording(AgentId agent) {
    return parts_->studio.session.recording(agent);
}

void Debugger::add_switch(Switch choice) {
    parts_->studio.session.add_switch(std::move(choice));
}

void Debugger::serve() {
    parts_->studio.session.serve();
}

}  // namespace graft::debug
