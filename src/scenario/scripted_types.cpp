// The node types that follow a scenario's scripts.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "scenario/stage.hpp"

namespace graft::scenario {

struct Stage::ScriptedAction {
    Stage* stage = nullptr;
    std::string name;

    struct State {
        std::uint64_t ticks = 0;
        void serialize(Archive& archive) { archive.field("ticks", ticks); }
    };

    Status tick(State& state) const {
        const std::vector<Status>& script = stage->scripts_.actions.at(name);
        const Status status = script[std::min<std::uint64_t>(state.ticks, script.size() - 1)];
        stage->trace((state.ticks++ == 0 ? "+" : "") + name + '=' + std::string{to_string(status)});
        return status;
    }

    void halt() const { stage->trace('-' + name); }
};

struct Stage::ScriptedDecorator {
    Stage* stage;
    std::string name;

    Status tick(Child child) const {
        const bool is_open = stage->scripts_.decorators.at(name);
        stage->trace(name + (is_open ? "=true" : "=false"));
        return is_open ? child.tick() : Status::Failure;
    }
};

struct Stage::ScriptedComposite {
    Stage* stage;
    std::string name;

    Status tick(Children children) const {
        const std::size_t number = stage->scripts_.composites.at(name);
        stage->trace(name + '=' + std::to_string(number));
        if (const auto running = children.running(); running && *running != number - 1) {
            children[*running].halt();
        }
        return children[number - 1].tick();
    }
};

void Stage::register_scripts() {
    for (const auto& script : scripts_.conditions) {
        registry_
            .condition(script.first,
                       [this, &script] {
                           trace(script.first + (script.second ? "=true" : "=false"));
                           return script.second;
                       })
            .accept_any_params();
    }
    for (const auto& [name, script] : scripts_.actions) {
        registry_.action<ScriptedAction>(name, {this, name}).accept_any_params();
    }
    for (const auto& [name, script] : scripts_.decorators) {
        registry_.decorator<ScriptedDecorator>(name, {this, name}).accept_any_params();
    }
    for (const auto& [name, script] : scripts_.composites) {
        registry_.composite<ScriptedComposite>(name, {this, name}).accept_any_params();
    }
    for (const auto& script : scripts_.services) {
        registry_
            .service(script.first,
                     [this, &script](Context& context) {
                         trace('@' + script.first);
                         write_keys(context.blackboard(), script.second);
                     })
            .accept_any_params();
    }
}

}  // namespace graft::scenario
