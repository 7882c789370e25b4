#include "world.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace graft::godot {

namespace {

World& world_at(void* user) {
    return *static_cast<World*>(user);
}

Variant texts_to_variant(const std::vector<std::string>& texts) {
    std::vector<Variant> items(texts.size());
    std::ranges::transform(texts, items.begin(), Variant::text);
    return Variant::array(items);
}

}  // namespace

void World::start(std::uint64_t host_id, const std::vector<Variant>& types) {
    host_ = host_id;
    graft_registry* made = nullptr;
    check(graft_registry_create(&made));
    const std::unique_ptr<graft_registry, decltype(&graft_registry_destroy)> registry{made,
                                                                                      graft_registry_destroy};
    add_value_types(made);
    for (const Variant& type : types) {
        try {
            add_task_type(made, type);
        } catch (const std::runtime_error& error) {
            ask_host("_log", Variant::whole(GRAFT_ERROR),
                     Variant::text(type["path"].to_text() + ": " + error.what()));
        }
    }
    auto options = sized<graft_world_options>();
    options.user = this;
    options.on_log = [](void* user, graft_level level, const char* line) {
        ++world_at(user).lines_logged;
        world_at(user).ask_host("_log", Variant::whole(level), Variant::text(line));
    };
    options.on_reload = [](void* user, const graft_report* report) {
        for (const auto& agent : world_at(user).agents_) {
            if (agent && report->applied_file_count > 0) {
                agent->conditions.clear();
            }
        }
        world_at(user).log_diagnostics(*report);
        world_at(user).ask_host("_on_reload", Variant::text(report->summary),
                                Variant::flag(report->outcome == GRAFT_REFUSED));
    };
    options.on_removed = [](void* user, graft_agent agent, graft_entity /*entity*/) {
        if (Agent* const removed = world_at(user).find(agent)) {
            *removed = {};
        }
    };
    options.read_file = [](void* user, const char* path, graft_bytes* contents) {
        World& world = world_at(user);
        const Variant file = world.ask_host("_read_file", Variant::text(path));
        world.file_ = file.to_bytes();
        const bool is_read = file.type() == Type::PackedByteArray;
        world.file_fault_ = is_read ? "" : file.to_text();
        *contents = is_read ? graft_bytes{world.file_.data(), world.file_.size()}
                            : graft_bytes{world.file_fault_.data(), world.file_fault_.size()};
        return is_read;
    };
    check(graft_world_create(made, &options, &handle));
}

void World::stop(bool halts_agents) {
    if (!halts_agents) {
        graft_world_discard_agents(handle);
    }
    graft_world_destroy(handle);
    // If a task has called this, the world ends after the tick, with no hook left to call.
    for (const auto& agent : agents_) {
        if (agent) {
            *agent = {};
        }
    }
}

void World::log_diagnostics(const graft_report& report) const {
    for (const graft_diagnostic& diagnostic : std::span{report.diagnostics, report.diagnostic_count}) {
        const std::string place = std::string{diagnostic.file} + ':' + std::to_string(diagnostic.line) + ':' +
                                  std::to_string(diagnostic.column);
        ask_host("_log", Variant::whole(diagnostic.level), Variant::text(place + ": " + diagnostic.message));
    }
}

Agent* World::find(graft_agent agent) {
    const std::size_t slot = GRAFT_SLOT_OF(agent);
    return slot < agents_.size() && agents_[slot] && agents_[slot]->handle == agent ? agents_[slot].get()
                                                                                    : nullptr;
}

void World::attach(graft_agent agent, std::uint64_t node, std::uint64_t actor) {
    const std::size_t slot = GRAFT_SLOT_OF(agent);
    agents_.resize(std::max(agents_.size(), slot + 1));
    if (!agents_[slot]) {
        agents_[slot] = std::make_unique<Agent>();
    }
    *agents_[slot] = {agent, node, actor};
    entities.insert(actor);
}

void World::forget_freed_nodes() {
    std::vector<graft_entity> freed;
    std::ranges::copy_if(entities, std::back_inserter(freed),
                         [](graft_entity id) { return engine.object_get_instance_from_id(id) == nullptr; });
    for (const graft_entity id : freed) {
        entities.erase(id);
    }
    if (!freed.empty()) {
        check(graft_world_forget_entities(handle, freed.data(), freed.size()));
    }
}

void World::tick(double seconds) {
    forget_freed_nodes();
    std::vector<graft_agent> ticked;
    for (const auto& agent : agents_) {
        if (agent && agent->handle != 0 && !agent->is_paused) {
            ticked.push_back(agent->handle);
        }
    }
    check(graft_world_tick(handle, seconds));
    for (const graft_agent agent : ticked) {
        emit_signals(agent);
    }
}

/// A receiver may free any node, so each is looked up just before it is called.
void World::emit_signals(graft_agent handle_of_agent) {
    auto info = sized<graft_agent_info>();
    Agent* const agent = find(handle_of_agent);
    if (agent == nullptr || graft_agent_describe(handle, handle_of_agent, &info) != GRAFT_OK) {
        return;
    }
    const std::uint64_t node = agent->node;
    if (engine.object_get_instance_from_id(agent->actor) == nullptr) {
        Variant::object(node).call(Name{"_stop"});
        return;
    }
    const char* const* first = nullptr;
    std::size_t count = 0;
    if (Variant::object(node).call(names.has_connections, names.state_changed).is_true() &&
        graft_agent_states(handle, handle_of_agent, &first, &count) == GRAFT_OK &&
        !std::ranges::equal(std::span{first, count}, agent->states)) {
        const Variant before = texts_to_variant(agent->states);
        agent->states.assign(first, first + count);
        Variant::object(node).call(names.emit_signal, names.state_changed, texts_to_variant(agent->states),
                                   before);
    }
    if (info.status == GRAFT_SUCCESS || info.status == GRAFT_FAILURE) {
        Variant::object(node).call(names.emit_signal, names.finished, Variant::whole(info.status));
    }
}

}  // namespace graft::godot
