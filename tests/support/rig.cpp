#include "support/rig.hpp"

#include <utility>

namespace graft::testing {

Rig::Rig() {
    for (const std::string name : {"Run", "Walk"}) {
        registry
            .action(name,
                    [this, name](Context& context) {
                        note((context.is_starting() ? "+" : "") + name);
                        return Status::Running;
                    })
            .on_halt([this, name] { note('-' + name); });
    }
    registry.action("Act", [this] { note("Act"); });
    registry.condition("Sees", [this] {
        note("Sees");
        return sees;
    });
    options.files = files;
    options.on_log = [this](LogLevel /*level*/, std::string_view line) { log.emplace_back(line); };
}

Rig::~Rig() = default;

World<>& Rig::world() {
    if (!world_) {
        world_.emplace(registry, options);
    }
    return *world_;
}

LoadResult Rig::load(std::string text) {
    files->write("main.tree.json", std::move(text));
    return world().load("main.tree.json");
}

void Rig::start(std::string text, SpawnOptions spawn) {
    const LoadResult loaded = load(std::move(text));
    REQUIRE_MESSAGE(static_cast<bool>(loaded), loaded.diagnostics().to_string());
    tree = *loaded;
    agent = world().spawn(tree, EntityId{1}, spawn);
}

ReloadReport Rig::edit(std::string text, const std::string& path) {
    files->write(path, std::move(text));
    return world().reload();
}

std::string Rig::tick(double seconds) {
    REQUIRE(static_cast<bool>(world().tick(seconds)));
    return take_trace();
}

std::string Rig::take_trace() {
    return std::exchange(trace_, {});
}

void Rig::note(const std::string& token) {
    trace_ += (trace_.empty() ? "" : " ") + token;
}

Status Rig::status() {
    const std::optional<Status> status = world().status(agent);
    REQUIRE(status.has_value());
    return *status;
}

std::string tree_of(std::string_view root, std::string_view keys) {
    const std::string blackboard = keys.empty() ? "" : R"("blackboard": {)" + std::string{keys} + "}, ";
    return '{' + blackboard + R"("root": )" + std::string{root} + '}';
}

std::string diagnostics_of(std::string text) {
    return Rig{}.load(std::move(text)).diagnostics().to_string();
}

}  // namespace graft::testing
