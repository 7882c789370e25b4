#include "scenario/runner.hpp"

#include <functional>
#include <ostream>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "language/source/paths.hpp"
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

    [[nodiscard]] bool run() { return reload_matches() && trace_matches() && outcome_matches(); }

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
        const JsonRef expected = step_.expect.reload;
        const ReloadOutcome outcome = stage_.reload_outcome();
        const char* const unless_applied = outcome == ReloadOutcome::Refused ? "refused" : "unchanged";
        return !expected || same(expected, ": the reload differs", expected.text(),
                                 outcome == ReloadOutcome::Applied ? "applied" : unless_applied);
    }

    bool trace_matches() {
        const JsonRef trace = step_.expect.trace;
        auto expected = trace.begin();
        for (std::int64_t tick = 1; tick <= step_.ticks; ++tick) {
            const std::string line = stage_.tick(step_);
            if (stage_.has_problems()) {
                return false;
            }
            if (!trace) {
                continue;
            }
            const std::string what = ", tick " + std::to_string(tick) + ": the trace differs";
            if (expected == trace.end()) {
                return same(trace, what, "(no more lines)", line);
            }
            if (!same(*expected, what, (*expected).text(), line)) {
                return false;
            }
            ++expected;
        }
        return expected == trace.end() ||
               same(*expected, R"(: the trace has more lines than the step has "ticks")", (*expected).text(),
                    "(no more ticks)");
    }

    bool outcome_matches() {
        const Expectation& expect = step_.expect;
        bool matches = !expect.status || same(expect.status, ": the status differs", expect.status.text(),
                                              std::string{to_string(stage_.status())});
        if (expect.running) {
            matches = same(expect.running, ": the running actions differ", to_text(expect.running.json()),
                           to_text(stage_.running_actions())) &&
                      matches;
        }
        if (expect.states) {
            matches = same(expect.states, ": the states differ", to_text(expect.states.json()),
                           to_text(stage_.states())) &&
                      matches;
        }
        for (const JsonRef value : expect.values) {
            const std::optional<std::string> actual = stage_.value_of(value);
            if (actual && !are_equal(Json::parse(*actual), value.json())) {
                matches = same(value, ": the key " + detail::in_quotes(value.name()) + " differs",
                               to_text(value.json()), *actual) &&
                          matches;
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
    for (const std::string& input : {own_path, detail::path_beside(own_path, scenario.tree)}) {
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
    if (problems.has_errors() || !(saves.load ? stage.start_from(*saves.load) : stage.start())) {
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
            const std::string line = stage.tick(step);
            if (stage.has_problems()) {
                return false;
            }
            trace << detail::printable(line) << '\n';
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
