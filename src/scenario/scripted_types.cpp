// The node types that follow a scenario's scripts.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <graft/node_definition.hpp>

#include "scenario/stage.hpp"

namespace graft::scenario {

/// The `user` of each scripted type, and the hooks that get it.
struct Stage::Scripted {
    Stage& stage;
    std::string name;

    static const Scripted& of(const NodeCall& call) { return *static_cast<const Scripted*>(call.user()); }

    static Outcome test(NodeCall& call) {
        const auto& [stage, name] = of(call);
        const bool holds = stage.scripts_.conditions.at(name);
        stage.trace(name + (holds ? "=true" : "=false"));
        return holds ? Status::Success : Status::Failure;
    }

    static Outcome act(NodeCall& call) {
        const auto& [stage, name] = of(call);
        std::uint64_t& ticks = *static_cast<std::uint64_t*>(call.state());
        const std::vector<Status>& script = stage.scripts_.actions.at(name);
        const Status status = script[std::min<std::uint64_t>(ticks, script.size() - 1)];
        stage.trace((ticks++ == 0 ? "+" : "") + name + '=' + std::string{to_string(status)});
        return status;
    }

    static void halt(NodeCall& call, HaltReason /*reason*/) { of(call).stage.trace('-' + of(call).name); }

    static void serialize_ticks(void* /*user*/, Archive& archive, void* ticks) {
        archive.field("ticks", *static_cast<std::uint64_t*>(ticks));
    }

    static Outcome decorate(NodeCall& call) {
        const auto& [stage, name] = of(call);
        const bool is_open = stage.scripts_.decorators.at(name);
        stage.trace(name + (is_open ? "=true" : "=false"));
        return is_open ? call.children()[0].tick() : Status::Failure;
    }

    static Outcome choose(NodeCall& call) {
        const auto& [stage, name] = of(call);
        const Children children = call.children();
        const std::size_t number = stage.scripts_.composites.at(name);
        stage.trace(name + '=' + std::to_string(number));
        if (const auto running = children.running(); running && *running != number - 1) {
            children[*running].halt();
        }
        return children[number - 1].tick();
    }

    static Outcome serve(NodeCall& call) {
        const auto& [stage, name] = of(call);
        stage.trace('@' + name);
        stage.write_keys(call.context().blackboard(), stage.scripts_.services.at(name));
        return Status::Success;
    }
};

void Stage::register_scripts() {
    const auto add_each = [this](const auto& scripts, NodeDefinition definition) {
        definition.accepts_any_params = true;
        definition.release = [](void* user) { delete static_cast<Scripted*>(user); };
        for (const auto& [name, script] : scripts) {
            definition.name = name;
            definition.user = new Scripted{*this, name};
            registry_.add(definition);
        }
    };
    const ObjectType tick_count{.size = sizeof(std::uint64_t),
                                .alignment = alignof(std::uint64_t),
                                .serialize = &Scripted::serialize_ticks};
    add_each(scripts_.conditions, {.kind = NodeKind::Condition, .tick = &Scripted::test});
    add_each(scripts_.actions,
             {.state_type = StorageDefinition{tick_count}, .tick = &Scripted::act, .halt = &Scripted::halt});
    add_each(scripts_.decorators, {.kind = NodeKind::Decorator, .tick = &Scripted::decorate});
    add_each(scripts_.composites, {.kind = NodeKind::Composite, .tick = &Scripted::choose});
    add_each(scripts_.services, {.kind = NodeKind::Service, .tick = &Scripted::serve});
}

}  // namespace graft::scenario
