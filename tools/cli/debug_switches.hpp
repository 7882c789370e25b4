#pragma once

#include <functional>
#include <string>
#include <vector>

#include <graft/debug.hpp>

#include "scenario/stage.hpp"

namespace graft::cli {

/// Hears of each choice as a scenario would write it: the field, such as "actions", the leaf, and its script.
using ChoiceListener =
    std::function<void(const std::string& field, const std::string& leaf, const detail::Json& script)>;

/// One for each scripted leaf. It offers the scripts that the scenario gives it anywhere, and the plain ones.
[[nodiscard]] std::vector<debug::Switch> switches_for(const scenario::Scenario& scenario,
                                                      scenario::Stage& stage,
                                                      const ChoiceListener& on_choice);

}  // namespace graft::cli
