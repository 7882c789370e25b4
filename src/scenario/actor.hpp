#pragma once

#include <map>
#include <string>

#include <graft/handles.hpp>

#include "scenario/scenario.hpp"

namespace graft::scenario {

/// One agent of a scenario.
struct Actor {
    std::string name;
    AgentId agent{};
    /// These are the scripts that steps have given this agent alone.
    Scripts own_scripts{};
    /// These are the tokens of the trace line that is being written.
    std::string calls{};
    /// This is the trace line of the last tick.
    std::string line{};
    /// By type and by name, these are the params of the step's last calls, as JSON.
    std::map<std::string, std::map<std::string, std::string, std::less<>>, std::less<>> params{};
};

}  // namespace graft::scenario
