#include "scenario/scenario_checker.hpp"

#include <array>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/source/paths.hpp"
#include "language/validate/validator.hpp"
#include "scenario/scenario.hpp"

namespace graft::scenario {

namespace {

using detail::Fields;
using detail::in_quotes;

class ScenarioChecker {
public:
    explicit ScenarioChecker(detail::Problems& problems)
        : validator_(make_scenario_schema()), problems_(problems) {}

    void check(JsonRef root) {
        const detail::JsonRef schema = validator_.root();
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
        declare_agents(file["agents"]);
        for (const JsonRef tree : members(file, schema, "trees")) {
            check_agent(tree.name(), tree.name_location());
        }
        check_names_of_types(members(file, schema, "outputs"));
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

    void declare_agents(JsonRef names) {
        if (names.size() > detail::limits::scenario_agents) {
            problems_.error(names.location(), "the scenario has more than the limit of 1,000 agents");
            return;
        }
        for (const JsonRef name : names) {
            if (!agents_.insert(name.text()).second) {
                problems_.error(name.location(), "there are two agents " + in_quotes(name.text()));
            }
        }
    }

    void check_agent(std::string_view name, const Location& location) {
        if (!agents_.contains(name) && !problems_.is_full()) {
            const std::vector<std::string_view> known(agents_.begin(), agents_.end());
            problems_.error(location, "there is no agent " + in_quotes(name) +
                                          (known.empty() ? R"(; list the agents in the scenario's "agents")"
                                                         : detail::suggest_or_list(name, known)));
        }
    }

    /// Each field must be named after a scripted type.
    void check_names_of_types(const Fields& fields) {
        for (const JsonRef field : fields) {
            const auto has_it = [&](const auto& kind) { return kind.second.contains(field.name()); };
            if (std::ranges::none_of(declared_, has_it) && !problems_.is_full()) {
                std::vector<std::string_view> known;
                for (const auto& [kind, names] : declared_) {
                    known.insert(known.end(), names.begin(), names.end());
                }
                problems_.error(field.name_location(), in_quotes(field.name()) +
                                                           " is not a type that the scenario scripts" +
                                                           detail::did_you_mean(field.name(), known));
            }
        }
    }

    void check_events(JsonRef events) {
        for (const JsonRef event : events) {
            if (event.is_object()) {
                std::ignore =
                    validator_.fields(event, validator_.definition("event"), {"an event"}, problems_);
            }
        }
    }

    Fields check_expectation(JsonRef expect, detail::JsonRef schema) {
        Fields fields = validator_.fields(expect, schema, {R"("expect")"}, problems_);
        check_names_of_types(members(fields, schema, "params"));
        return fields;
    }

    void check_expectations(JsonRef expect) {
        const detail::JsonRef schema = validator_.definition("expect");
        for (const JsonRef of_agent : members(check_expectation(expect, schema), schema, "agents")) {
            check_agent(of_agent.name(), of_agent.name_location());
            check_expectation(of_agent, validator_.definition("expect_of_agent"));
        }
    }

    /// Checks a field that maps names to values, and gives its valid members.
    Fields members(const Fields& owner, detail::JsonRef owner_schema, std::string_view field) {
        return owner[field] ? validator_.fields(owner[field], validator_.field(owner_schema, field),
                                                {in_quotes(field)}, problems_)
                            : Fields{};
    }

    void check_files(const Fields& owner, detail::JsonRef owner_schema, std::string_view field) {
        std::set<std::string> paths;
        for (const JsonRef file : members(owner, owner_schema, field)) {
            if (const std::string path = detail::tidy_path(file.name()); !paths.insert(path).second) {
                problems_.error(file.name_location(),
                                in_quotes(field) + " has the file " + in_quotes(path) + " twice");
            }
        }
    }

    void check_scripts(const Fields& owner, detail::JsonRef schema) {
        for (const std::string_view kind : {"conditions", "services", "decorators", "composites"}) {
            members(owner, schema, kind);
        }
        for (const JsonRef action : members(owner, schema, "actions")) {
            if (action.is_string()) {
                validator_.check(
                    action, validator_.field(schema, "actions").find("additionalProperties").find("then"),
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
            const bool is_expected =
                static_cast<bool>(validator_.definition("expect").find("properties").find(field));
            return is_expected ? R"(move it inside "expect": { ... })" : "";
        };
        const Fields fields = validator_.fields(
            json, step_schema_, {.name = "a step", .explain_stray = explain_stray}, problems_);
        check_scripts(fields, step_schema_);
        for (const std::string_view kind : script_kinds) {
            check_declared(fields, kind);
        }
        check_files(fields, step_schema_, "reload");
        check_names_of_types(members(fields, step_schema_, "outputs"));
        check_events(fields["send"]);
        if (fields["agent"]) {
            check_agent(fields.text("agent"), fields["agent"].location());
        }
        if (fields["expect"]) {
            check_expectations(fields["expect"]);
        }
        if (const JsonRef expected = json.find("expect").find("reload"); expected && !json.find("reload")) {
            problems_.error(expected.name_location(), R"(this step has no "reload" to expect anything of)");
        }
    }

    detail::Validator validator_;
    detail::JsonRef step_schema_ = validator_.definition("step");
    detail::Problems& problems_;
    std::set<std::string_view> agents_;
    /// The scripted names, by kind.
    std::map<std::string_view, std::set<std::string_view>> declared_;
};

}  // namespace

void check_scenario(JsonRef root, detail::Problems& problems) {
    ScenarioChecker{problems}.check(root);
}

}  // namespace graft::scenario
