#include <tuple>

#include <nlohmann/json.hpp>

#include "language/schema/file_kind.hpp"
#include "language/source/paths.hpp"
#include "scenario/scenario.hpp"
#include "scenario/scenario_checker.hpp"

namespace graft::scenario {

namespace {

Status status_named(const std::string& name) {
    if (name == "running") {
        return Status::Running;
    }
    return name == "success" ? Status::Success : Status::Failure;
}

Files read_files(JsonRef files) {
    Files contents;
    for (const JsonRef file : files) {
        contents[detail::tidy_path(file.name())] = file;
    }
    return contents;
}

Scripts read_scripts(JsonRef owner) {
    Scripts scripts;
    for (const JsonRef condition : owner.find("conditions")) {
        scripts.conditions[std::string{condition.name()}] = condition.is_true();
    }
    for (const JsonRef action : owner.find("actions")) {
        std::vector<Status>& script = scripts.actions[std::string{action.name()}];
        if (action.is_string()) {
            script.push_back(status_named(action.text()));
        }
        for (const JsonRef status : action) {
            script.push_back(status_named(status.text()));
        }
    }
    for (const JsonRef service : owner.find("services")) {
        scripts.services[std::string{service.name()}] = service;
    }
    for (const JsonRef decorator : owner.find("decorators")) {
        scripts.decorators[std::string{decorator.name()}] = decorator.is_true();
    }
    for (const JsonRef composite : owner.find("composites")) {
        scripts.composites[std::string{composite.name()}] = static_cast<std::size_t>(composite.number());
    }
    for (const JsonRef outputs : owner.find("outputs")) {
        scripts.outputs[std::string{outputs.name()}] = outputs;
    }
    return scripts;
}

Expectation read_expectation(std::string agent, JsonRef expect) {
    return {std::move(agent),      expect.find("trace"),  expect.find("status"), expect.find("running"),
            expect.find("states"), expect.find("values"), expect.find("params")};
}

std::vector<Expectation> read_expectations(JsonRef step) {
    const JsonRef expect = step.find("expect");
    std::vector<Expectation> expectations;
    if (expect) {
        expectations.push_back(read_expectation(step.find("agent") ? step.find("agent").text() : "", expect));
    }
    for (const JsonRef of_agent : expect.find("agents")) {
        expectations.push_back(read_expectation(std::string{of_agent.name()}, of_agent));
    }
    return expectations;
}

}  // namespace

Step read_step(JsonRef json) {
    Step step;
    step.json = json;
    step.agent = json.find("agent") ? json.find("agent").text() : "";
    step.scripts = read_scripts(json);
    if (const JsonRef reload = json.find("reload")) {
        step.reload = read_files(reload);
    }
    step.reset = json.find("reset").is_true();
    step.restore = json.find("restore").is_true();
    step.forget = json.find("forget");
    if (const JsonRef scale = json.find("time_scale")) {
        step.time_scale = scale.number();
    }
    step.set = json.find("set");
    step.send = json.find("send");
    if (const JsonRef dt = json.find("dt")) {
        step.dt = dt.number();
    }
    if (const JsonRef ticks = json.find("ticks")) {
        step.ticks = ticks.json().get<std::int64_t>();
    }
    step.expected_reload = json.find("expect").find("reload");
    step.expectations = read_expectations(json);
    return step;
}

std::optional<Scenario> read_scenario(const std::string& path, detail::Problems& problems) {
    return read_scenario(detail::Document::open(path, problems), problems);
}

std::optional<Scenario> read_scenario(std::unique_ptr<const detail::Document> document,
                                      detail::Problems& problems) {
    Scenario scenario;
    scenario.document = std::move(document);
    if (scenario.document && check_format(scenario.document->root(), problems) &&
        check_kind(scenario.document->root(), detail::FileKind::Scenario, problems)) {
        check_scenario(scenario.document->root(), problems);
    }
    if (problems.has_errors()) {
        return std::nullopt;
    }
    const JsonRef file = scenario.document->root();
    scenario.tree = detail::normal_path(file.find("tree").text());
    scenario.files = read_files(file.find("files"));
    if (const JsonRef dt = file.find("dt")) {
        scenario.dt = dt.number();
    }
    if (const JsonRef seed = file.find("seed")) {
        scenario.seed = seed.json().get<std::uint64_t>();
    }
    scenario.scripts = read_scripts(file);
    scenario.steps = file.find("steps");
    for (const JsonRef name : file.find("agents")) {
        scenario.agents.push_back(name.text());
    }
    for (const JsonRef tree : file.find("trees")) {
        scenario.trees[std::string{tree.name()}] = {detail::normal_path(tree.text()), tree.location()};
    }
    for (const JsonRef step : scenario.steps) {
        for (const Expectation& expectation : read_expectations(step)) {
            for (const JsonRef params : expectation.params) {
                scenario.types_with_expected_params.emplace(params.name());
            }
        }
    }
    return scenario;
}

}  // namespace graft::scenario
