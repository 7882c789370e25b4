#include "scenario/stage.hpp"

#include <ostream>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/source/paths.hpp"
#include "scenario/coverage.hpp"
#include "scenario/game_types.hpp"

namespace graft::scenario {

Stage::Stage(const Scenario& scenario, detail::Problems& problems, Surroundings surroundings)
    : scenario_(scenario),
      problems_(problems),
      surroundings_(std::move(surroundings)),
      scripts_(scenario.scripts),
      dt_(scenario.dt),
      files_(std::make_shared<InlineFiles>(scenario, surroundings_.disk)),
      accepted_files_(scenario.files) {
    add_game_value_types(detail::path_beside(scenario.document->path(), scenario.tree), registry_, problems);
    detail::Access::core(registry_).advice_for_unknown_types =
        R"(script it in the scenario's "conditions", "actions", "services", "decorators" or "composites")";
    register_scripts();
}

Stage::~Stage() = default;

void Stage::make_world() {
    const auto write_log = [this](LogLevel level, std::string_view line) {
        if (captured_log_ != nullptr) {
            *captured_log_ = line;
        } else {
            surroundings_.audience.log() << (level == LogLevel::Info ? "" : "warning: ") << line << '\n';
        }
    };
    world_.emplace(registry_, WorldOptions{.hot_reload = hot_reload_, .files = files_, .on_log = write_log});
}

void Stage::adopt(AgentId agent) {
    agent_ = agent;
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
    const auto own_tree = [this](std::string_view /*saved*/) { return scenario_.tree; };
    const LoadSaveResult loaded = world_->load_save(save.bytes(), {.remap_tree = own_tree});
    tell(loaded.diagnostics());
    if (!loaded || world_->agent_count() != 1) {
        problems_.error(blame, loaded ? "a scenario runs one agent, and this save has " +
                                            std::to_string(world_->agent_count())
                                      : loaded.message());
        return false;
    }
    adopt(world_->agents().front());
    return true;
}

bool Stage::start_from(const std::string& path) {
    make_world();
    return load_save(read_save_file(path), {path});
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

bool Stage::start() {
    if (const FileContents top = files_->read(scenario_.tree); !top) {
        problems_.error(scenario_.document->root().find("tree").location(),
                        "cannot read the tree " + detail::in_quotes(files_->disk_path(scenario_.tree)) +
                            ": " + std::string{top.reason()});
        return false;
    }
    make_world();
    const LoadResult tree = world_->load(scenario_.tree);
    tell(tree.diagnostics());
    if (tree) {
        adopt(world_->spawn(*tree, EntityId::None, {.seed = scenario_.seed}));
    }
    return static_cast<bool>(tree);
}

void Stage::accept_files_but(const std::vector<std::string>& refused) {
    Files files = files_->files();
    for (const std::string& path : refused) {
        files.erase(path);
        files.insert(accepted_files_.extract(path));
    }
    accepted_files_ = std::move(files);
}

void Stage::prepare(const Step& step) {
    const auto replace = [](auto& scripts, const auto& changes) {
        for (const auto& [name, script] : changes) {
            scripts.at(name) = script;
        }
    };
    replace(scripts_.conditions, step.scripts.conditions);
    replace(scripts_.actions, step.scripts.actions);
    replace(scripts_.services, step.scripts.services);
    replace(scripts_.decorators, step.scripts.decorators);
    replace(scripts_.composites, step.scripts.composites);
    if (step.reload) {
        files_->change(*step.reload);
        const ReloadReport report = world_->reload();
        tell(report.diagnostics());
        accept_files_but(report.refused_files());
        reload_outcome_ = report.outcome();
    }
    if (step.reset) {
        world_->reset(agent_);
    }
    if (step.restore) {
        restore(step);
    }
    write_keys(world_->blackboard(agent_), step.set);
    for (const std::string& event : step.send) {
        world_->send(agent_, event);
    }
    dt_ = step.dt.value_or(dt_);
}

std::string Stage::tick(const Step& step) {
    if (!world_->tick(dt_)) {
        problems_.error(step.json.location(), R"("dt" takes the clock past the limit of 100 years)");
    }
    return std::exchange(calls_, {}) + "=> " + std::string{to_string(status())};
}

Status Stage::status() const {
    return world_->status(agent_).value_or(Status::Failure);
}

std::vector<std::string> Stage::running_actions() const {
    std::vector<std::string> names;
    for (const NodeInfo& action : world_->running_actions(agent_)) {
        if (scripts_.actions.contains(action.type())) {
            names.push_back(action.type());
        }
    }
    return names;
}

bool Stage::has_key(const Blackboard& blackboard, JsonRef field) {
    const bool found = blackboard.contains(field.name());
    if (!found && !problems_.is_full()) {
        const Outline outline = world_->outline(world_->tree(agent_));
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

std::optional<std::string> Stage::value_of(JsonRef field) {
    const Blackboard blackboard = world_->blackboard(agent_);
    return has_key(blackboard, field) ? blackboard.get_json(field.name()) : std::nullopt;
}

void Stage::write_keys(const Blackboard& blackboard, JsonRef values) {
    std::string refusal;
    captured_log_ = &refusal;
    for (const JsonRef field : values) {
        if (has_key(blackboard, field) && !blackboard.set_json(field.name(), detail::to_text(field.json())) &&
            !refusal.empty()) {
            const std::string reason = std::exchange(refusal, {});
            problems_.error(field.location(), "cannot set " + detail::in_quotes(field.name()) +
                                                  reason.substr(reason.find(": ")));
        }
    }
    captured_log_ = nullptr;
}

}  // namespace graft::scenario
