#pragma once

#include <cstdint>
#include <iostream>
#include <string>

#include "scenario/stage.hpp"

namespace graft::testing {

/// Plays each scenario that is named on a line of standard input. `watch(stage, play)` must call `play()`.
template <class Watch>
bool play_named_scenarios(const Watch& watch) {
    scenario::Audience audience{std::cerr};
    for (std::string path; std::getline(std::cin, path);) {
        detail::Problems problems;
        const auto scenario = scenario::read_scenario(path, problems);
        if (!scenario) {
            audience.tell(problems.diagnostics());
            return false;
        }
        scenario::Stage stage{*scenario, problems, {audience}};
        if (!stage.start()) {
            return false;
        }
        watch(stage, [&] {
            for (const detail::JsonRef json : scenario->steps) {
                const scenario::Step step = scenario::read_step(json);
                stage.prepare(step);
                for (std::int64_t tick = 0; tick < step.ticks; ++tick) {
                    stage.tick(step);
                }
            }
        });
    }
    return true;
}

}  // namespace graft::testing
