#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <graft/graft.hpp>

#include "scenario/actor.hpp"
#include "scenario/inline_files.hpp"
#include "scenario/runner.hpp"
#include "scenario/scenario.hpp"
#include "types/catalog.hpp"

namespace graft::scenario {

/// A scenario's agents, in a world whose leaves follow its scripts and write their traces.
class Stage {
public:
    /// Mistakes in the scenario that only running reveals go to `problems`.
    Stage(const Scenario& scenario, detail::Problems& problems, Surroundings surroundings);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Before starting: has the world apply edits to the files on disk as they are saved.
    void reload_from_disk() { hot_reload_ = true; }
    /// Spawns the agents. False if the tree did not load.
    [[nodiscard]] bool start();
    /// Takes the agents from a save in place of spawning them. `blame` is where a refusal is reported.
    [[nodiscard]] bool start_from(const SaveResult& save, const Location& blame);
    [[nodiscard]] bool save_to(const std::string& path);
    /// Everything that a step does before it ticks.
    void prepare(const Step& step);
    /// Gives each actor its trace line.
    void tick(const Step& step);

    /// Whether running has revealed a mistake in the scenario.
    [[nodiscard]] bool has_problems() const { return problems_.has_errors(); }

    /// Once started.
    [[nodiscard]] World<>& world() { return *world_; }
    /// That of the last step with a `reload`.
    [[nodiscard]] ReloadOutcome reload_outcome() const { return reload_outcome_; }
    [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
    /// The name is one of the scenario's, or empty for the first.
    [[nodiscard]] Actor& actor_named(std::string_view name);
    [[nodiscard]] Status status(const Actor& actor) const;
    [[nodiscard]] std::vector<std::string> running_actions(const Actor& actor) const;
    [[nodiscard]] std::vector<std::string> states(const Actor& actor) const {
        return world_->states(actor.agent);
    }
    /// The key's value as JSON; empty, and reported, if there is no such key.
    [[nodiscard]] std::optional<std::string> value_of(const Actor& actor, JsonRef field);

private:
    struct Scripted;

    void register_scripts();
    /// Gives the definition the params that the nodes file lists for it.
    void declare_as_listed(NodeDefinition& definition, JsonRef script);
    void check_outputs(JsonRef owner);
    void change_scripts(const Step& step);
    void send(const Actor& actor, JsonRef event);
    [[nodiscard]] std::span<Actor> actors_of(const Step& step);
    void make_world();
    [[nodiscard]] std::optional<TreeId> load_tree(const std::string& path, const Location& named_at);
    /// `blame` is where a refusal is reported.
    [[nodiscard]] bool load_save(const SaveResult& save, const Location& blame);
    void adopt(Actor& actor, AgentId agent);
    void tell(const Diagnostics& diagnostics);
    void accept_files_but(const std::vector<std::string>& refused);
    void restore(const Step& step);
    void write_keys(AgentId agent, const Blackboard& blackboard, JsonRef values);
    [[nodiscard]] bool has_key(AgentId agent, const Blackboard& blackboard, JsonRef field);

    const Scenario& scenario_;
    detail::Problems& problems_;
    Surroundings surroundings_;

    Scripts scripts_;
    double dt_;
    bool hot_reload_ = false;

    /// While it is set, log lines go here: they explain a refusal that is reported as a problem.
    std::string* captured_log_ = nullptr;

    std::shared_ptr<InlineFiles> files_;
    ReloadOutcome reload_outcome_ = ReloadOutcome::Unchanged;
    /// The files, without the edits that were refused.
    Files accepted_files_;
    /// These are the built-ins, and the types of the nearest nodes file.
    detail::Catalog listed_types_;
    Registry<> registry_;
    std::unique_ptr<World<>> world_;
    std::vector<Actor> actors_;
    std::map<AgentId, Actor*> actors_by_agent_;
};

}  // namespace graft::scenario
