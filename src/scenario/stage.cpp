#include "scenario/stage.hpp"

#include <algorithm>
#include <ostream>

#include "base/text.hpp"
#include "scenario/game_types.hpp"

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

Stage::Stage(const Scenario& scenario, detail::Problems& problems, std::ostream& log)
    : scenario_(scenario),
      problems_(problems),
      log_(log),
      scripts_(scenario.scripts),
      dt_(scenario.dt),
      files_(std::make_shared<InlineFiles>(scenario.files)) {
    add_game_value_types(scenario.tree, registry_, problems);
    register_leaves();
}

Stage::~Stage() = default;

void Stage::register_leaves() {
    for (const auto& [name, value] : scripts_.conditions) {
        registry_
            .condition(name,
                       [this, &name = name, &value = value] {
                           trace(name + (value ? "=true" : "=false"));
                           return value;
                       })
            .accept_any_params();
    }
    for (const auto& [name, script] : scripts_.actions) {
        registry_.action<ScriptedAction>(name, {this, name}).accept_any_params();
    }
    for (const auto& [name, writes] : scripts_.services) {
        registry_
            .service(name,
                     [this, &name = name, &writes = writes](Context& context) {
                         trace('@' + name);
                         write_keys(context.blackboard(), writes);
                     })
            .accept_any_params();
    }
}

bool Stage::start() {
    const auto write_log = [this](LogLevel level, std::string_view line) {
        if (captured_log_ != nullptr) {
            *captured_log_ = line;
        } else {
            log_ << (level == LogLevel::Info ? "" : "warning: ") << line << '\n';
        }
    };
    world_.emplace(registry_, WorldOptions{.files = files_, .on_log = write_log});
    const LoadResult tree = world_->load(scenario_.tree);
    log_ << files_->relocate(tree.diagnostics());
    if (tree) {
        agent_ = world_->spawn(*tree, EntityId::None, {.seed = scenario_.seed});
    }
    return static_cast<bool>(tree);
}

void Stage::prepare(const Step& step) {
    const auto replace = [](auto& scripts, const auto& changes) {
        for (const auto& [name, script] : changes) {
            scripts.at(name) = script;
        }
    };
    replace(scripts_.conditions, step.scripts.conditions);
    replace(scripts_.actions, step.scripts.actions);
    replace(scripts_.services, step.scripts.services);
    if (step.reload) {
        files_->change(*step.reload);
        log_ << files_->relocate(world_->reload().diagnostics());
    }
    if (step.reset) {
        world_->reset(agent_);
    }
    write_keys(world_->blackboard(agent_), step.set);
    for (const std::string& event : step.send) {
        world_->send(agent_, event);
    }
    dt_ = step.dt.value_or(dt_);
}

std::string Stage::tick(const Step& step) {
    if (!world_->tick(dt_)) {
        problems_.error(step.json.location(), R"("dt" takes the clock past the limit of 100 years)");
    }
    return std::exchange(calls_, {}) + "=> " + std::string{to_string(status())};
}

Status Stage::status() const {
    return world_->status(agent_).value_or(Status::Failure);
}

std::vector<std::string> Stage::running_actions() const {
    std::vector<std::string> names;
    for (const NodeInfo& action : world_->running_actions(agent_)) {
        if (scripts_.actions.contains(action.type())) {
            names.push_back(action.type());
        }
    }
    return names;
}

bool Stage::has_key(const Blackboard& blackboard, JsonRef field) {
    const bool found = blackboard.contains(field.name());
    if (!found) {
        problems_.error(field.name_location(),
                        "the tree has no key " + detail::in_quotes(field.name()) + " here");
    }
    return found;
}

std::optional<std::string> Stage::value_of(JsonRef field) {
    const Blackboard blackboard = world_->blackboard(agent_);
    return has_key(blackboard, field) ? blackboard.get_json(field.name()) : std::nullopt;
}

void Stage::write_keys(const Blackboard& blackboard, JsonRef values) {
    std::string refusal;
    captured_log_ = &refusal;
    for (const JsonRef field : values) {
        if (has_key(blackboard, field) && !blackboard.set_json(field.name(), detail::to_text(field.json())) &&
            !refusal.empty()) {
            const std::string reason = std::exchange(refusal, {});
            problems_.error(field.location(), "cannot set " + detail::in_quotes(field.name()) +
                                                  reason.substr(reason.find(": ")));
        }
    }
    captured_log_ = nullptr;
}

}  // namespace graft::scenario
