#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "scenario/scenario.hpp"
#include "schema/validator.hpp"
#include "source/paths.hpp"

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

class ScenarioReader {
public:
    ScenarioReader(Scenario& scenario, detail::Problems& problems)
        : scenario_(scenario), validator_(make_scenario_schema()), problems_(problems) {}

    void read() {
        const detail::Json& schema = validator_.root();
        const Fields file = validator_.fields(scenario_.document->root(), schema, {"a scenario"}, problems_);
        scenario_.tree = detail::normal_path(file.text("tree"));
        scenario_.files = read_files(members(file, schema, "files"));
        scenario_.dt = file["dt"] ? file["dt"].number() : scenario_.dt;
        scenario_.seed = file["seed"] ? file["seed"].json().get<std::uint64_t>() : 0;
        scenario_.scripts = read_scripts(file, schema);
        for (const JsonRef action : file["actions"]) {
            if (scenario_.scripts.conditions.contains(std::string{action.name()})) {
                problems_.error(action.name_location(),
                                in_quotes(action.name()) + " is both a condition and an action");
            }
        }
        for (const JsonRef step : file["steps"]) {
            scenario_.steps.push_back(read_step(step));
        }
    }

private:
    /// The valid members of a field that maps names to values.
    Fields members(const Fields& owner, const detail::Json& owner_schema, std::string_view field) {
        return owner[field] ? validator_.fields(owner[field], validator_.field(owner_schema, field),
                                                {in_quotes(field)}, problems_)
                            : Fields{};
    }

    [[nodiscard]] static Files read_files(const Fields& files) {
        Files contents;
        for (const JsonRef file : files) {
            contents[detail::normal_path(file.name())] = file;
        }
        return contents;
    }

    Scripts read_scripts(const Fields& owner, const detail::Json& schema) {
        Scripts scripts;
        for (const JsonRef condition : members(owner, schema, "conditions")) {
            scripts.conditions[std::string{condition.name()}] = condition.is_true();
        }
        const detail::Json& status_schema =
            validator_.field(schema, "actions").at("additionalProperties").at("then");
        for (const JsonRef action : members(owner, schema, "actions")) {
            std::vector<Status>& script = scripts.actions[std::string{action.name()}];
            if (action.is_string() && validator_.check(action, status_schema, action.name(), problems_)) {
                script.push_back(status_named(action.text()));
            }
            for (const JsonRef status : action) {
                script.push_back(status_named(status.text()));
            }
        }
        for (const JsonRef service : members(owner, schema, "services")) {
            scripts.services[std::string{service.name()}] = service;
        }
        return scripts;
    }

    template <class Script>
    void check_declared(const Fields& step, std::string_view kind,
                        const std::map<std::string, Script>& declared) {
        for (const JsonRef script : step[kind]) {
            if (declared.contains(std::string{script.name()}) || problems_.is_full()) {
                continue;
            }
            std::vector<std::string_view> known;
            known.reserve(declared.size());
            for (const auto& [name, value] : declared) {
                known.emplace_back(name);
            }
            problems_.error(script.name_location(),
                            in_quotes(script.name()) + " is not among the scenario's own " + in_quotes(kind) +
                                detail::did_you_mean(script.name(), known));
        }
    }

    Step read_step(JsonRef json) {
        const detail::Json& schema = validator_.definition("step");
        const Fields fields = validator_.fields(json, schema, {"a step"}, problems_);
        Step step;
        step.json = json;
        step.scripts = read_scripts(fields, schema);
        check_declared(fields, "conditions", scenario_.scripts.conditions);
        check_declared(fields, "actions", scenario_.scripts.actions);
        check_declared(fields, "services", scenario_.scripts.services);
        if (fields["reload"]) {
            step.reload = read_files(members(fields, schema, "reload"));
        }
        step.reset = fields["reset"].is_true();
        step.restore = fields["restore"].is_true();
        step.set = fields["set"];
        for (const JsonRef event : fields["send"]) {
            step.send.push_back(event.text());
        }
        if (fields["dt"]) {
            step.dt = fields["dt"].number();
        }
        step.ticks = fields["ticks"] ? fields["ticks"].json().get<std::int64_t>() : 1;
        if (fields["expect"]) {
            const Fields expect = validator_.fields(fields["expect"], validator_.definition("expect"),
                                                    {R"("expect")"}, problems_);
            step.expect = {expect["trace"], expect["status"], expect["running"], expect["values"]};
        }
        return step;
    }

    Scenario& scenario_;
    detail::Validator validator_;
    detail::Problems& problems_;
};

}  // namespace

std::optional<Scenario> read_scenario(const std::string& path, detail::Problems& problems) {
    Scenario scenario;
    scenario.document = detail::Document::open(path, problems);
    if (scenario.document) {
        ScenarioReader{scenario, problems}.read();
    }
    return problems.has_errors() ? std::nullopt : std::optional{std::move(scenario)};
}

}  // namespace graft::scenario
