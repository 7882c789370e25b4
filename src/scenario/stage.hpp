#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/graft.hpp>

#include "scenario/inline_files.hpp"
#include "scenario/runner.hpp"
#include "scenario/scenario.hpp"

namespace graft::scenario {

/// One agent in a world whose leaves follow a scenario's scripts, and write its trace.
class Stage {
public:
    /// Mistakes in the scenario that only running reveals go to `problems`.
    Stage(const Scenario& scenario, detail::Problems& problems, Surroundings surroundings);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Before starting: has the world apply edits to the files on disk as they are saved.
    void reload_from_disk() { hot_reload_ = true; }
    /// Spawns the agent. False if the tree did not load.
    [[nodiscard]] bool start();
    /// Takes the agent from a save file in place of spawning it.
    [[nodiscard]] bool start_from(const std::string& path);
    [[nodiscard]] bool save_to(const std::string& path);
    /// Everything that a step does before it ticks.
    void prepare(const Step& step);
    /// Returns the trace line.
    [[nodiscard]] std::string tick(const Step& step);

    /// Whether running has revealed a mistake in the scenario.
    [[nodiscard]] bool has_problems() const { return problems_.has_errors(); }

    /// Once started.
    [[nodiscard]] WorldBase& world() { return *world_; }
    /// That of the last step with a `reload`.
    [[nodiscard]] ReloadOutcome reload_outcome() const { return reload_outcome_; }
    [[nodiscard]] Status status() const;
    [[nodiscard]] std::vector<std::string> running_actions() const;
    [[nodiscard]] std::vector<std::string> states() const { return world_->states(agent_); }
    /// The key's value as JSON; empty, and reported, if there is no such key.
    [[nodiscard]] std::optional<std::string> value_of(JsonRef field);

private:
    struct Scripted;

    void register_scripts();
    void make_world();
    /// `blame` is where a refusal is reported.
    [[nodiscard]] bool load_save(const SaveResult& save, const Location& blame);
    void adopt(AgentId agent);
    void tell(const Diagnostics& diagnostics);
    void accept_files_but(const std::vector<std::string>& refused);
    void restore(const Step& step);
    void write_keys(const Blackboard& blackboard, JsonRef values);
    [[nodiscard]] bool has_key(const Blackboard& blackboard, JsonRef field);
    void trace(const std::string& token) { calls_ += token + ' '; }

    const Scenario& scenario_;
    detail::Problems& problems_;
    Surroundings surroundings_;

    Scripts scripts_;
    double dt_;
    bool hot_reload_ = false;
    std::string calls_;
    /// While it is set, log lines go here: they explain a refusal that is reported as a problem.
    std::string* captured_log_ = nullptr;

    std::shared_ptr<InlineFiles> files_;
    ReloadOutcome reload_outcome_ = ReloadOutcome::Unchanged;
    /// The files, without the edits that were refused.
    Files accepted_files_;
    Registry<> registry_;
    std::optional<World<>> world_;
    AgentId agent_;
};

}  // namespace graft::scenario
