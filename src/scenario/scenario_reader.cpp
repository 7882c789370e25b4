#include <array>
#include <set>
#include <tuple>

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/schema/file_kind.hpp"
#include "language/schema/validator.hpp"
#include "language/source/paths.hpp"
#include "scenario/scenario.hpp"

namespace graft::scenario {

namespace {

using detail::Fields;
using detail::in_quotes;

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
    return scripts;
}

/// Reports all that is wrong with a scenario's shape.
class ScenarioChecker {
public:
    explicit ScenarioChecker(detail::Problems& problems)
        : validator_(make_scenario_schema()), problems_(problems) {}

    void check(JsonRef root) {
        const detail::Json& schema = validator_.root();
        const Fields file = validator_.fields(root, schema, {"a scenario"}, problems_);
        std::size_t types = 0;
        for (const std::string_view kind : script_kinds) {
            types += file[kind].size();
        }
        if (types > detail::limits::node_types) {
            problems_.error(root.location(), "the scenario scripts more than the limit of 50,000 node types");
            return;
        }
        check_files(file, schema, "files");
        check_scripts(file, schema);
        declare_scripts(file);
        for (const JsonRef step : file["steps"]) {
            if (!problems_.is_full()) {
                check_step(step);
            }
        }
    }

private:
    static constexpr std::array<std::string_view, 5> script_kinds{"conditions", "actions", "services",
                                                                  "decorators", "composites"};

    void declare_scripts(const Fields& file) {
        // Services have names of their own, since they stand in another place.
        std::map<std::string_view, std::string_view> kinds_of_nodes;
        for (const std::string_view kind : script_kinds) {
            const std::string_view singular = kind.substr(0, kind.size() - 1);
            for (const JsonRef script : file[kind]) {
                declared_[kind].insert(script.name());
                if (kind != "services" && !kinds_of_nodes.emplace(script.name(), singular).second) {
                    problems_.error(script.name_location(),
                                    in_quotes(script.name()) + " is both " +
                                        detail::with_article(kinds_of_nodes[script.name()]) + " and " +
                                        detail::with_article(singular));
                }
            }
        }
    }

    /// Checks a field that maps names to values, and gives its valid members.
    Fields members(const Fields& owner, const detail::Json& owner_schema, std::string_view field) {
        return owner[field] ? validator_.fields(owner[field], validator_.field(owner_schema, field),
                                                {in_quotes(field)}, problems_)
                            : Fields{};
    }

    void check_files(const Fields& owner, const detail::Json& owner_schema, std::string_view field) {
        std::set<std::string> paths;
        for (const JsonRef file : members(owner, owner_schema, field)) {
            if (const std::string path = detail::tidy_path(file.name()); !paths.insert(path).second) {
                problems_.error(file.name_location(),
                                in_quotes(field) + " has the file " + in_quotes(path) + " twice");
            }
        }
    }

    void check_scripts(const Fields& owner, const detail::Json& schema) {
        for (const std::string_view kind : {"conditions", "services", "decorators", "composites"}) {
            members(owner, schema, kind);
        }
        for (const JsonRef action : members(owner, schema, "actions")) {
            if (action.is_string()) {
                validator_.check(action,
                                 validator_.field(schema, "actions").at("additionalProperties").at("then"),
                                 action.name(), problems_);
            }
        }
    }

    void check_declared(const Fields& step, std::string_view kind) {
        for (const JsonRef script : step[kind]) {
            const std::set<std::string_view>& declared = declared_[kind];
            if (!declared.contains(script.name()) && !problems_.is_full()) {
                const std::vector<std::string_view> known(declared.begin(), declared.end());
                problems_.error(script.name_location(),
                                in_quotes(script.name()) + " is not among the scenario's own " +
                                    in_quotes(kind) + detail::did_you_mean(script.name(), known));
            }
        }
    }

    void check_step(JsonRef json) {
        const auto explain_stray = [this](std::string_view field) -> std::string {
            const bool is_expected = validator_.definition("expect").at("properties").contains(field);
            return is_expected ? R"(move it inside "expect": { ... })" : "";
        };
        const Fields fields = validator_.fields(
            json, step_schema_, {.name = "a step", .explain_stray = explain_stray}, problems_);
        check_scripts(fields, step_schema_);
        for (const std::string_view kind : script_kinds) {
            check_declared(fields, kind);
        }
        check_files(fields, step_schema_, "reload");
        if (fields["expect"]) {
            std::ignore = validator_.fields(fields["expect"], validator_.definition("expect"),
                                            {R"("expect")"}, problems_);
        }
        if (const JsonRef expected = json.find("expect").find("reload"); expected && !json.find("reload")) {
            problems_.error(expected.name_location(), R"(this step has no "reload" to expect anything of)");
        }
    }

    detail::Validator validator_;
    const detail::Json& step_schema_ = validator_.definition("step");
    detail::Problems& problems_;
    /// The scripted names, by kind.
    std::map<std::string_view, std::set<std::string_view>> declared_;
};

}  // namespace

Step read_step(JsonRef json) {
    Step step;
    step.json = json;
    step.scripts = read_scripts(json);
    if (const JsonRef reload = json.find("reload")) {
        step.reload = read_files(reload);
    }
    step.reset = json.find("reset").is_true();
    step.restore = json.find("restore").is_true();
    step.set = json.find("set");
    for (const JsonRef event : json.find("send")) {
        step.send.push_back(event.text());
    }
    if (const JsonRef dt = json.find("dt")) {
        step.dt = dt.number();
    }
    if (const JsonRef ticks = json.find("ticks")) {
        step.ticks = ticks.json().get<std::int64_t>();
    }
    const JsonRef expect = json.find("expect");
    step.expect = {expect.find("trace"),  expect.find("status"), expect.find("running"),
                   expect.find("states"), expect.find("values"), expect.find("reload")};
    return step;
}

std::optional<Scenario> read_scenario(const std::string& path, detail::Problems& problems) {
    Scenario scenario;
    scenario.document = detail::Document::open(path, problems);
    if (scenario.document && check_format(scenario.document->root(), problems) &&
        check_kind(scenario.document->root(), detail::FileKind::Scenario, problems)) {
        ScenarioChecker{problems}.check(scenario.document->root());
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
    return scenario;
}

}  // namespace graft::scenario
