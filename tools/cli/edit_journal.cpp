#include "edit_journal.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include <graft/outline.hpp>

#include "scenario/stage.hpp"

namespace graft::cli {

namespace {

using detail::Json;

/// Past this many steps, only what the designer did begins another.
constexpr std::size_t most_steps_for_changes = 200;

/// JSON on one line, with a space after each mark.
std::string spaced(const Json& value) {
    std::string text = detail::to_text(value, 0);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

/// Writes the fields of a scenario or a step in the order in which they apply.
std::string fields_text(const Json& object, std::string_view separator) {
    constexpr std::array order{"tree",       "conditions", "actions", "services", "decorators",
                               "composites", "set",        "send",    "ticks",    "expect"};
    std::string text;
    for (const char* field : order) {
        if (object.contains(field) && !object[field].empty()) {
            text.append(text.empty() ? "" : separator).append(spaced(field) + ": " + spaced(object[field]));
        }
    }
    return text;
}

std::string scenario_text(const Json& opening, const Json& steps) {
    std::string list;
    for (const Json& step : steps) {
        list += (list.empty() ? "\n    { " : ",\n    { ") + fields_text(step, ", ") + " }";
    }
    return "{\n  " + fields_text(opening, ",\n  ") + ",\n  \"steps\": [" + list + "\n  ]\n}\n";
}

/// Plays steps, and writes them again with an `expect` wherever the agent turns to something else.
class Witness {
public:
    explicit Witness(scenario::Stage& stage) : stage_(stage), actor_(stage.actors().front()) {}

    void play(const scenario::Step& step) {
        stage_.prepare(step);
        Json written = step.json.json();
        Json values_before = values();
        std::int64_t ticks = 0;
        for (std::int64_t left = step.ticks; left > 0 && !stage_.has_problems(); --left) {
            stage_.tick(step);
            ++ticks;
            const bool has_turned = std::exchange(activity_, activity()) != activity_;
            if (left == 1 || (has_turned && steps.size() < most_steps_for_changes)) {
                written["ticks"] = ticks > 1 ? Json(ticks) : Json{};
                written["expect"] = expectation(ticks, std::exchange(values_before, values()));
                steps.push_back(std::exchange(written, Json::object()));
                ticks = 0;
            }
        }
    }

    Json steps = Json::array();

private:
    [[nodiscard]] Json activity() const {
        Json now{{"running", stage_.running_actions(actor_)}, {"status", to_string(stage_.status(actor_))}};
        if (const std::vector<std::string> states = stage_.states(actor_); !states.empty()) {
            now["states"] = states;
        }
        return now;
    }

    [[nodiscard]] Json values() const {
        const Blackboard keys = stage_.world().blackboard(actor_.agent);
        const Outline outline = stage_.world().outline_of(actor_.agent);
        Json all = Json::object();
        for (const OutlineScope& scope : outline.scopes()) {
            for (const OutlineKey& key : scope.keys()) {
                if (keys.contains(key.name())) {
                    all[key.name()] = detail::from_text(keys.get_json(key.name()).value_or("null"));
                }
            }
        }
        return all;
    }

    [[nodiscard]] Json expectation(std::int64_t ticks, const Json& values_before) const {
        Json expect = activity_;
        if (ticks == 1) {
            expect["trace"] = Json::array({actor_.line});
        }
        const Json values_now = values();
        for (const auto& [key, value] : values_now.items()) {
            if (value != values_before.value(key, value) && !value.is_discarded() && !value.is_null()) {
                expect["values"][key] = value;
            }
        }
        return expect;
    }

    scenario::Stage& stage_;
    const scenario::Actor& actor_;
    Json activity_;
};

}  // namespace

Json& Journal::step_after(std::uint64_t ticks) {
    return steps_[ticks];
}

std::string Journal::to_test(const Json& opening, const std::string& path, std::uint64_t ticks,
                             detail::Problems& problems) const {
    Json inputs = Json::array();
    ticks = std::max<std::uint64_t>(ticks, 1);
    for (auto step = steps_.begin(); step != steps_.end() && step->first < ticks; ++step) {
        const auto next = std::next(step);
        inputs.emplace_back(step->second)["ticks"] =
            (next != steps_.end() ? std::min(next->first, ticks) : ticks) - step->first;
    }
    const auto script = scenario::read_scenario(
        detail::Document::parse(path, scenario_text(opening, inputs), problems), problems);
    if (!script) {
        return "";
    }
    std::ostringstream log;
    scenario::Audience audience{log};
    scenario::Stage stage{*script, problems, {audience}};
    if (problems.has_errors() || !stage.start()) {
        problems.error({path}, "the tree has errors");
        return "";
    }
    Witness witness{stage};
    for (const detail::JsonRef step : script->steps) {
        witness.play(scenario::read_step(step));
    }
    return problems.has_errors() ? "" : scenario_text(opening, witness.steps);
}

}  // namespace graft::cli
