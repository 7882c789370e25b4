#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <graft/status.hpp>

#include "language/source/document.hpp"

namespace graft::scenario {

using detail::JsonRef;

/// What the scripted types do, by name.
struct Scripts {
    std::map<std::string, bool> conditions;
    std::map<std::string, std::vector<Status>> actions;
    /// Each is an object of keys to write.
    std::map<std::string, JsonRef> services;
    /// Whether each lets its child run.
    std::map<std::string, bool> decorators;
    /// Which child each runs, counting from 1.
    std::map<std::string, std::size_t> composites;
    /// Each is an object of the values that a leaf writes to its outputs.
    std::map<std::string, JsonRef> outputs;
};

/// What a step expects of one agent. Each is null if the step does not give it.
struct Expectation {
    /// This is the agent's name, or empty for the first.
    std::string agent;
    JsonRef trace;
    JsonRef status;
    JsonRef running;
    JsonRef states;
    JsonRef values;
    JsonRef params;
};

/// A JSON object or a string of raw text for each path. Paths are relative to the scenario, in its
/// world too, so that a save made by one scenario loads in another from any working directory.
using Files = std::map<std::string, JsonRef>;

struct Step {
    JsonRef json;
    /// This is the name of the one agent that the step is about, or empty for all.
    std::string agent;
    Scripts scripts;
    std::optional<Files> reload;
    bool reset = false;
    bool restore = false;
    JsonRef forget;
    std::optional<double> time_scale;
    JsonRef set;
    JsonRef send;
    std::optional<double> dt;
    std::int64_t ticks = 1;
    JsonRef expected_reload;
    std::vector<Expectation> expectations;
};

struct OwnTree {
    std::string path;
    Location named_at;
};

struct Scenario {
    std::unique_ptr<const detail::Document> document;
    std::string tree;
    Files files;
    double dt = 0.1;
    std::uint64_t seed = 0;
    /// It is empty for one agent that has no name and no group.
    std::vector<std::string> agents;
    /// The agents of these names run another tree than `tree`.
    std::map<std::string, OwnTree> trees;
    /// Some step expects the params of these types.
    std::set<std::string, std::less<>> types_with_expected_params;
    Scripts scripts;
    /// Each has been checked. A file can hold millions, so read_step() makes one at a time.
    JsonRef steps;
};

[[nodiscard]] detail::Json make_scenario_schema();

/// Empty, with the causes in `problems`, unless the file is a valid scenario.
[[nodiscard]] std::optional<Scenario> read_scenario(const std::string& path, detail::Problems& problems);
/// The same for a file that has been read already.
[[nodiscard]] std::optional<Scenario> read_scenario(std::unique_ptr<const detail::Document> document,
                                                    detail::Problems& problems);
/// `json` is one of a scenario's `steps`.
[[nodiscard]] Step read_step(JsonRef json);

}  // namespace graft::scenario
