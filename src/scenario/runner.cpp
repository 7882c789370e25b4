#include "scenario/runner.hpp"

#include <functional>
#include <ostream>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "scenario/stage.hpp"

namespace graft::scenario {

namespace {

using detail::Json;
using detail::to_text;

bool are_equal(const Json& left, const Json& right) {
    // The JSON library alone would take -1 for 2^64 - 1.
    return left == right && (!left.is_number() || (left.get<double>() < 0) == (right.get<double>() < 0));
}

/// Compares one step's results with its `expect`.
class Judge {
public:
    Judge(Stage& stage, const Step& step, std::size_t step_number, Audience& audience)
        : stage_(stage), step_(step), name_("step " + std::to_string(step_number)), audience_(audience) {}

    [[nodiscard]] bool run() {
        return reload_matches() && traces_match() &&
               std::ranges::count(step_.expectations, false,
                                  [this](const Expectation& each) { return outcome_matches(each); }) == 0;
    }

private:
    bool same(JsonRef where, const std::string& what, const std::string& expected,
              const std::string& actual) {
        if (expected != actual) {
            // The line is not shown: what it expects follows.
            audience_.tell(detail::one_error(where.location(), name_ + what)[0], {expected, actual});
        }
        return expected == actual;
    }

    bool reload_matches() {
        const JsonRef expected = step_.expected_reload;
        const ReloadOutcome outcome = stage_.reload_outcome();
        const char* const unless_applied = outcome == ReloadOutcome::Refused ? "refused" : "unchanged";
        return !expected || same(expected, ": the reload differs", expected.text(),
                                 outcome == ReloadOutcome::Applied ? "applied" : unless_applied);
    }

    static std::string about(const Actor& actor) {
        return actor.name.empty() ? "" : ", agent " + detail::in_quotes(actor.name);
    }

    bool traces_match() {
        struct ExpectedTrace {
            const Actor& actor;
            JsonRef lines;
            decltype(lines.begin()) next;
        };
        std::vector<ExpectedTrace> traces;
        for (const Expectation& expect : step_.expectations) {
            if (expect.trace) {
                traces.push_back({stage_.actor_named(expect.agent), expect.trace, expect.trace.begin()});
            }
        }
        for (std::int64_t tick = 1; tick <= step_.ticks; ++tick) {
            stage_.tick(step_);
            if (stage_.has_problems()) {
                return false;
            }
            for (auto& [actor, lines, next] : traces) {
                const std::string what =
                    about(actor) + ", tick " + std::to_string(tick) + ": the trace differs";
                if (next == lines.end()) {
                    return same(lines, what, "(no more lines)", actor.line);
                }
                if (!same(*next, what, (*next).text(), actor.line)) {
                    return false;
                }
                ++next;
            }
        }
        return std::ranges::all_of(traces, [this](const ExpectedTrace& trace) {
            return trace.next == trace.lines.end() ||
                   same(*trace.next,
                        about(trace.actor) + R"(: the trace has more lines than the step has "ticks")",
                        (*trace.next).text(), "(no more ticks)");
        });
    }

    bool outcome_matches(const Expectation& expect) {
        const Actor& actor = stage_.actor_named(expect.agent);
        bool matches =
            !expect.status || same(expect.status, about(actor) + ": the status differs", expect.status.text(),
                                   std::string{to_string(stage_.status(actor))});
        if (expect.running) {
            matches = same(expect.running, about(actor) + ": the running actions differ",
                           to_text(expect.running.json()), to_text(stage_.running_actions(actor))) &&
                      matches;
        }
        if (expect.states) {
            matches = same(expect.states, about(actor) + ": the states differ", to_text(expect.states.json()),
                           to_text(stage_.states(actor))) &&
                      matches;
        }
        for (const JsonRef value : expect.values) {
            const std::optional<std::string> actual = stage_.value_of(actor, value);
            if (actual && !are_equal(detail::from_text(*actual), value.json())) {
                matches =
                    same(value, about(actor) + ": the key " + detail::in_quotes(value.name()) + " differs",
                         to_text(value.json()), *actual) &&
                    matches;
            }
        }
        return params_match(expect, actor) && matches;
    }

    bool params_match(const Expectation& expect, const Actor& actor) {
        bool matches = true;
        for (const JsonRef params : expect.params) {
            const std::string of_type = " of " + detail::in_quotes(params.name());
            const auto call = actor.params.find(params.name());
            if (call == actor.params.end()) {
                matches = same(params, about(actor) + ": the params" + of_type + " differ",
                               to_text(params.json()), "(it was not called in this step)");
                continue;
            }
            for (const JsonRef param : params) {
                const auto got = call->second.find(param.name());
                if (got == call->second.end() || !are_equal(detail::from_text(got->second), param.json())) {
                    matches = same(param,
                                   about(actor) + ": the param " + detail::in_quotes(param.name()) + of_type +
                                       " differs",
                                   to_text(param.json()),
                                   got != call->second.end() ? got->second : "(it got no such param)") &&
                              matches;
                }
            }
        }
        return matches;
    }

    Stage& stage_;
    const Step& step_;
    std::string name_;
    Audience& audience_;
};

void refuse_to_save_over_input(const Scenario& scenario, const std::string& save,
                               detail::Problems& problems) {
    const std::string& own_path = scenario.document->path();
    std::vector inputs{own_path, detail::path_beside(own_path, scenario.tree)};
    for (const auto& [agent, tree] : scenario.trees) {
        inputs.push_back(detail::path_beside(own_path, tree.path));
    }
    for (const std::string& input : inputs) {
        if (detail::real_path(input) == detail::real_path(save)) {
            problems.error({input}, "the save would replace this file; give --save another");
        }
    }
}

using StepRunner = std::function<bool(Stage& stage, const Step& step, std::size_t step_number)>;

bool play_steps(const Scenario& scenario, const SaveFiles& saves, detail::Problems& problems,
                const Surroundings& surroundings, const StepRunner& run_step) {
    if (saves.save) {
        refuse_to_save_over_input(scenario, *saves.save, problems);
    }
    Stage stage{scenario, problems, surroundings};
    if (problems.has_errors() ||
        !(saves.load ? stage.start_from(read_save_file(*saves.load), {*saves.load}) : stage.start())) {
        return false;
    }
    std::size_t step_number = 0;
    for (const JsonRef json : scenario.steps) {
        const Step step = read_step(json);
        stage.prepare(step);
        if (problems.has_errors() || !run_step(stage, step, ++step_number)) {
            return false;
        }
    }
    return !problems.has_errors() && (!saves.save || stage.save_to(*saves.save));
}

bool play(const std::string& path, const SaveFiles& saves, const Surroundings& surroundings,
          const StepRunner& run_step) {
    detail::Problems problems;
    const std::optional<Scenario> scenario = read_scenario(path, problems);
    const bool passed = scenario && play_steps(*scenario, saves, problems, surroundings, run_step);
    surroundings.audience.tell(problems.diagnostics());
    return passed;
}

}  // namespace

bool run_scenario(const std::string& path, const SaveFiles& saves, std::ostream& trace,
                  const Surroundings& surroundings) {
    return play(path, saves, surroundings, [&](Stage& stage, const Step& step, std::size_t /*step_number*/) {
        for (std::int64_t tick = 0; tick < step.ticks; ++tick) {
            stage.tick(step);
            if (stage.has_problems()) {
                return false;
            }
            for (const Actor& actor : stage.actors()) {
                trace << detail::printable((actor.name.empty() ? "" : actor.name + ": ") + actor.line)
                      << '\n';
            }
        }
        return true;
    });
}

bool test_scenario(const std::string& path, const Surroundings& surroundings) {
    return play(path, {}, surroundings, [&](Stage& stage, const Step& step, std::size_t step_number) {
        return Judge{stage, step, step_number, surroundings.audience}.run();
    });
}

}  // namespace graft::scenario
