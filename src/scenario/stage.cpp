#include "scenario/stage.hpp"

#include <ostream>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "scenario/coverage.hpp"
#include "scenario/event_values.hpp"
#include "scenario/game_types.hpp"
#include "world/api/listed_types.hpp"

namespace graft::scenario {

Stage::Stage(const Scenario& scenario, detail::Problems& problems, Surroundings surroundings)
    : scenario_(scenario),
      problems_(problems),
      surroundings_(std::move(surroundings)),
      scripts_(scenario.scripts),
      dt_(scenario.dt),
      files_(std::make_shared<InlineFiles>(scenario, surroundings_.disk)),
      accepted_files_(scenario.files),
      listed_types_(detail::listed_types(
          read_nodes_file(nearest_nodes_file(detail::path_beside(scenario.document->path(), scenario.tree))),
          problems)),
      actors_(std::max<std::size_t>(scenario.agents.size(), 1)) {
    for (std::size_t index = 0; index < scenario.agents.size(); ++index) {
        actors_[index].name = scenario.agents[index];
    }
    detail::Access::core(registry_).advice_for_unknown_types =
        R"(script it in the scenario's "conditions", "actions", "services", "decorators" or "composites")";
    register_scripts();
}

Stage::~Stage() {
    if (world_) {
        world_->discard_agents();  // A halt would run scripts, which need the actors.
    }
}

void Stage::make_world() {
    const auto write_log = [this](LogLevel level, std::string_view line) {
        if (captured_log_ != nullptr) {
            *captured_log_ = line;
        } else {
            surroundings_.audience.log(level, line);
        }
    };
    world_ = std::make_unique<World<>>(
        registry_, WorldOptions{.hot_reload = hot_reload_, .files = files_, .on_log = write_log});
}

void Stage::adopt(Actor& actor, AgentId agent) {
    actor.agent = agent;
    actors_by_agent_[agent] = &actor;
    if (surroundings_.coverage != nullptr) {
        surroundings_.coverage->follow(*world_, agent, *files_);
    }
}

void Stage::tell(const Diagnostics& diagnostics) {
    surroundings_.audience.tell(files_->relocate(diagnostics));
}

bool Stage::load_save(const SaveResult& save, const Location& blame) {
    if (!save) {
        problems_.error(blame, save.message());
        return false;
    }
    const auto own_tree = [this](std::string_view saved) {
        const auto is_saved = [&](const auto& entry) { return entry.second.path == saved; };
        return std::ranges::any_of(scenario_.trees, is_saved) ? std::string{saved} : scenario_.tree;
    };
    const LoadSaveResult loaded = world_->load_save(save.bytes(), {.remap_tree = own_tree});
    tell(loaded.diagnostics());
    if (!loaded || world_->agent_count() != actors_.size()) {
        problems_.error(
            blame,
            loaded ? "the scenario runs " +
                         (actors_.size() == 1 ? "one agent" : std::to_string(actors_.size()) + " agents") +
                         ", and this save has " + std::to_string(world_->agent_count())
                   : loaded.message());
        return false;
    }
    const std::vector<AgentId> agents = world_->agents();
    for (std::size_t index = 0; index < agents.size(); ++index) {
        adopt(actors_[index], agents[index]);
    }
    return true;
}

bool Stage::start_from(const SaveResult& save, const Location& blame) {
    make_world();
    return load_save(save, blame);
}

bool Stage::save_to(const std::string& path) {
    const SaveResult save = world_->save();
    const SaveResult written = save ? write_save_file(path, save.bytes()) : save;
    if (!written) {
        problems_.error({path}, written.message());
    }
    return static_cast<bool>(written);
}

void Stage::restore(const Step& step) {
    const SaveResult save = world_->save();
    world_->discard_agents();
    make_world();
    // A refused edit stays in the files, for the next reload.
    Files edited = files_->files();
    files_->replace(accepted_files_);
    std::ignore = load_save(save, step.json.location());
    files_->replace(std::move(edited));
}

std::optional<TreeId> Stage::load_tree(const std::string& path, const Location& named_at) {
    if (const FileContents top = files_->read(path); !top) {
        problems_.error(named_at, "cannot read the tree " + detail::in_quotes(files_->disk_path(path)) +
                                      ": " + std::string{top.reason()});
        return std::nullopt;
    }
    const LoadResult tree = world_->load(path);
    tell(tree.diagnostics());
    return tree ? std::optional{*tree} : std::nullopt;
}

bool Stage::start() {
    make_world();
    const std::optional<TreeId> usual =
        load_tree(scenario_.tree, scenario_.document->root().find("tree").location());
    const GroupId group = scenario_.agents.empty() ? GroupId::None : GroupId{1};
    for (std::size_t index = 0; usual && index < actors_.size(); ++index) {
        const auto own = scenario_.trees.find(actors_[index].name);
        const std::optional<TreeId> tree =
            own != scenario_.trees.end() ? load_tree(own->second.path, own->second.named_at) : usual;
        if (!tree) {
            return false;
        }
        adopt(actors_[index],
              world_->spawn(*tree, EntityId{index + 1}, {.seed = scenario_.seed + index, .group = group}));
    }
    return usual.has_value();
}

void Stage::accept_files_but(const std::vector<std::string>& refused) {
    Files files = files_->files();
    for (const std::string& path : refused) {
        files.erase(path);
        files.insert(accepted_files_.extract(path));
    }
    accepted_files_ = std::move(files);
}

Actor& Stage::actor_named(std::string_view name) {
    return name.empty() ? actors_.front() : *std::ranges::find(actors_, name, &Actor::name);
}

std::span<Actor> Stage::actors_of(const Step& step) {
    return step.agent.empty() ? std::span{actors_} : std::span{&actor_named(step.agent), 1};
}

void Stage::change_scripts(const Step& step) {
    const auto change = [&](auto kind) {
        for (const auto& [name, script] : step.scripts.*kind) {
            for (Actor& actor : actors_of(step)) {
                (actor.own_scripts.*kind).erase(name);
            }
            ((step.agent.empty() ? scripts_ : actor_named(step.agent).own_scripts).*kind)[name] = script;
        }
    };
    change(&Scripts::conditions);
    change(&Scripts::actions);
    change(&Scripts::services);
    change(&Scripts::decorators);
    change(&Scripts::composites);
    change(&Scripts::outputs);
    check_outputs(step.json);
}

void Stage::send(const Actor& actor, JsonRef event) {
    if (event.is_string()) {
        world_->send(actor.agent, event.text());
        return;
    }
    const EventValues values{event, world_->outline_of(actor.agent), detail::Access::core(registry_),
                             problems_};
    world_->send(actor.agent, event.find("event").text(), values.data());
}

void Stage::prepare(const Step& step) {
    change_scripts(step);
    if (step.reload) {
        files_->change(*step.reload);
        const ReloadReport report = world_->reload();
        tell(report.diagnostics());
        accept_files_but(report.refused_files());
        reload_outcome_ = report.outcome();
    }
    for (const Actor& actor : step.reset ? actors_of(step) : std::span<Actor>{}) {
        world_->reset(actor.agent);
    }
    if (step.restore) {
        restore(step);
    }
    for (const JsonRef entity : step.forget) {
        world_->forget_entity(EntityId{entity.json().get<std::uint64_t>()});
    }
    for (const Actor& actor : actors_of(step)) {
        if (step.time_scale) {
            world_->set_time_scale(actor.agent, *step.time_scale);
        }
        write_keys(actor.agent, world_->blackboard(actor.agent), step.set);
        for (const JsonRef event : step.send) {
            send(actor, event);
        }
    }
    for (Actor& actor : actors_) {
        actor.params.clear();
    }
    dt_ = step.dt.value_or(dt_);
}

void Stage::tick(const Step& step) {
    if (!world_->tick(dt_)) {
        problems_.error(step.json.location(), R"("dt" takes the clock past the limit of 100 years)");
    }
    for (Actor& actor : actors_) {
        actor.line = std::exchange(actor.calls, {}) + "=> " + std::string{to_string(status(actor))};
    }
}

Status Stage::status(const Actor& actor) const {
    return world_->status(actor.agent).value_or(Status::Failure);
}

std::vector<std::string> Stage::running_actions(const Actor& actor) const {
    std::vector<std::string> names;
    for (const NodeInfo& action : world_->running_actions(actor.agent)) {
        if (scripts_.actions.contains(action.type())) {
            names.push_back(action.type());
        }
    }
    return names;
}

bool Stage::has_key(AgentId agent, const Blackboard& blackboard, JsonRef field) {
    const bool found = blackboard.contains(field.name());
    if (!found && !problems_.is_full()) {
        const Outline outline = world_->outline_of(agent);
        std::vector<std::string_view> visible;
        for (const OutlineScope& scope : outline.scopes()) {
            for (const OutlineKey& key : scope.keys()) {
                if (blackboard.contains(key.name())) {
                    visible.emplace_back(key.name());
                }
            }
        }
        problems_.error(field.name_location(), "the tree has no key " + detail::in_quotes(field.name()) +
                                                   " here" + detail::did_you_mean(field.name(), visible));
    }
    return found;
}

std::optional<std::string> Stage::value_of(const Actor& actor, JsonRef field) {
    const Blackboard blackboard = world_->blackboard(actor.agent);
    return has_key(actor.agent, blackboard, field) ? blackboard.get_json(field.name()) : std::nullopt;
}

void Stage::write_keys(AgentId agent, const Blackboard& blackboard, JsonRef values) {
    std::string refusal;
    captured_log_ = &refusal;
    for (const JsonRef field : values) {
        if (has_key(agent, blackboard, field) &&
            !blackboard.set_json(field.name(), detail::to_text(field.json())) && !refusal.empty()) {
            const std::string reason = std::exchange(refusal, {});
            problems_.error(field.location(), "cannot set " + detail::in_quotes(field.name()) +
                                                  reason.substr(reason.find(": ")));
        }
    }
    captured_log_ = nullptr;
}

}  // namespace graft::scenario
