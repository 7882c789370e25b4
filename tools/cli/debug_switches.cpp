#include "debug_switches.hpp"

#include <algorithm>
#include <concepts>
#include <utility>

#include <nlohmann/json.hpp>

namespace graft::cli {

namespace {

using scenario::Scripts;

constexpr std::size_t most_choices_from_steps = 20;

std::string script_text(bool result) {
    return result ? "true" : "false";
}

std::string script_text(std::size_t child) {
    return "child " + std::to_string(child);
}

std::string script_text(const std::vector<Status>& statuses) {
    std::string text;
    for (auto run = statuses.begin(); run != statuses.end();) {
        const auto end = std::find_if(run, statuses.end(), [&](Status status) { return status != *run; });
        text.append(text.empty() ? "" : ", ").append(to_string(*run));
        text += end - run > 1 ? " x" + std::to_string(end - run) : "";
        run = end;
    }
    return text;
}

std::string script_text(detail::JsonRef writes) {
    std::string text;
    for (const detail::JsonRef field : writes) {
        text.append(text.empty() ? "" : ", ")
            .append(field.name())
            .append(" = " + detail::to_text(field.json()));
    }
    return text.empty() ? "writes nothing" : text;
}

detail::Json script_json(std::integral auto script) {
    return script;
}

detail::Json script_json(const std::vector<Status>& statuses) {
    detail::Json names;
    for (const Status status : statuses) {
        names.push_back(to_string(status));
    }
    return names.size() == 1 ? names.front() : names;
}

detail::Json script_json(detail::JsonRef writes) {
    return writes ? writes.json() : detail::Json::object();
}

/// The switches of one kind of leaf.
template <class Script>
class SwitchMaker {
public:
    using Kind = std::map<std::string, Script> Scripts::*;

    SwitchMaker(const char* field, Kind kind, std::vector<Script> plain)
        : field_(field), kind_(kind), plain_(std::move(plain)) {}

    void learn(const Scripts& scripts) {
        for (const auto& [name, script] : scripts.*kind_) {
            if (Leaf& leaf = leaves_[name]; leaf.scripts.size() < most_choices_from_steps) {
                leaf.offer(script);
            }
        }
    }

    void add_to(std::vector<debug::Switch>& switches, scenario::Stage& stage,
                const ChoiceListener& on_choice) {
        for (auto& [name, leaf] : leaves_) {
            for (const auto& script : plain_) {
                leaf.offer(script);
            }
            switches.push_back({name, leaf.texts,
                                [&stage, on_choice, field = field_, kind = kind_, leaf_name = name,
                                 scripts = leaf.scripts](std::size_t choice) {
                                    scenario::Step step;
                                    const Script& script = scripts[choice];
                                    (step.scripts.*kind)[leaf_name] = script;
                                    stage.prepare(step);
                                    on_choice(field, leaf_name, script_json(script));
                                }});
        }
    }

private:
    struct Leaf {
        std::vector<Script> scripts;
        std::vector<std::string> texts;

        void offer(const Script& script) {
            if (std::string text = script_text(script); std::ranges::count(texts, text) == 0) {
                scripts.push_back(script);
                texts.push_back(std::move(text));
            }
        }
    };

    const char* field_;
    Kind kind_;
    std::vector<Script> plain_;
    std::map<std::string, Leaf> leaves_;
};

}  // namespace

std::vector<debug::Switch> switches_for(const scenario::Scenario& scenario, scenario::Stage& stage,
                                        const ChoiceListener& on_choice) {
    SwitchMaker<bool> conditions{"conditions", &Scripts::conditions, {false, true}};
    SwitchMaker<detail::JsonRef> services{"services", &Scripts::services, {detail::JsonRef{}}};
    SwitchMaker<std::vector<Status>> actions{
        "actions", &Scripts::actions, {{Status::Running}, {Status::Success}, {Status::Failure}}};
    SwitchMaker<bool> decorators{"decorators", &Scripts::decorators, {false, true}};
    SwitchMaker<std::size_t> composites{"composites", &Scripts::composites, {}};
    const auto learn = [&](const Scripts& scripts) {
        conditions.learn(scripts);
        services.learn(scripts);
        actions.learn(scripts);
        decorators.learn(scripts);
        composites.learn(scripts);
    };
    learn(scenario.scripts);
    for (const detail::JsonRef step : scenario.steps) {
        learn(scenario::read_step(step).scripts);
    }
    std::vector<debug::Switch> switches;
    conditions.add_to(switches, stage, on_choice);
    services.add_to(switches, stage, on_choice);
    actions.add_to(switches, stage, on_choice);
    decorators.add_to(switches, stage, on_choice);
    composites.add_to(switches, stage, on_choice);
    return switches;
}

}  // namespace graft::cli
