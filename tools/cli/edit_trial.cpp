#include "edit_trial.hpp"

#include <mutex>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "language/schema/nodes_file.hpp"

namespace graft::cli {

/// The drafts over the folder, and a scenario that is not on disk. The world's poller reads them too.
class Trial::Files : public FileSource {
public:
    explicit Files(const edit::Folder& folder)
        : scenario_path(folder.path() + "/.trial.scenario.json"), folder_(folder) {}

    /// Returns whether the scenario has changed.
    bool replace(edit::Drafts drafts, const std::string& scenario) {
        const std::scoped_lock lock{mutex_};
        trees_.emplace(folder_, std::move(drafts));
        return std::exchange(scenario_, scenario) != scenario;
    }

    FileContents read(const std::string& path) override {
        const std::scoped_lock lock{mutex_};
        if (path.ends_with(detail::nodes_file_name)) {
            return disk_->read(path);
        }
        return path == scenario_path || !trees_ ? FileContents::of(scenario_) : trees_->read(path);
    }

    std::string resolve(const std::string& path) override { return disk_->resolve(path); }

    const std::string scenario_path;

private:
    const edit::Folder& folder_;
    std::shared_ptr<FileSource> disk_ = disk_files();
    std::mutex mutex_;
    std::optional<edit::DraftFiles> trees_;
    std::string scenario_;
};

Trial::Trial(edit::Editor& editor, debug::Session& session, std::string tree)
    : editor_(editor),
      session_(session),
      tree_(std::move(tree)),
      files_(std::make_shared<Files>(editor.folder())),
      live_(files_->scenario_path, files_, session,
            [this](const std::string& field, const std::string& leaf, const detail::Json& script) {
                journal_.step_after(live_.ticks())[field][leaf] = script;
            }) {
    session_.on_steered = [this](const debug::Command& command) { note(command); };
}

Trial::~Trial() {
    session_.on_steered = nullptr;
    session_.remove_switches();
}

bool Trial::follow(edit::Drafts drafts) {
    const Compiler compiler = editor_.compiler_for(tree_);
    const CompileResult result =
        compiler.compile(tree_, std::make_shared<edit::DraftFiles>(editor_.folder(), drafts));
    // The page shows an error as it is typed, so the agent need not hear of it.
    if (!result) {
        return has_started_;
    }
    cast_.add_types_of(result.outline(), compiler);
    detail::Json scenario = cast_.opening(tree_);
    scenario["steps"] = cast_.alternatives();
    if (files_->replace(std::move(drafts), detail::to_text(scenario)) || !has_started_) {
        has_started_ = live_.read() || has_started_;
    } else {
        std::ignore = live_.world().reload();
    }
    return has_started_;
}

void Trial::note(const debug::Command& command) {
    detail::Json& step = journal_.step_after(live_.ticks());
    if (const auto* sent = std::get_if<debug::commands::SendEvent>(&command)) {
        detail::Json event{{"event", sent->event}};
        for (const auto& [field, json] : sent->data) {
            event["data"][field] = detail::from_text(json);
        }
        step["send"].push_back(sent->data.empty() ? detail::Json(sent->event) : event);
    } else if (const auto* set = std::get_if<debug::commands::SetKey>(&command)) {
        step["set"][set->key] = detail::from_text(set->json);
        if (live_.world().outline_of(set->agent).scopes().at(set->scope).owner() != no_node) {
            hidden_key_ = set->key;
        }
    }
}

std::string Trial::to_test(detail::Problems& problems) const {
    const std::string path = editor_.folder().path() + '/' + tree_;
    if (!hidden_key_.empty()) {
        problems.error({path}, "a scenario cannot set " + detail::in_quotes(hidden_key_) +
                                   ", which is a key of a node or a subtree");
        return "";
    }
    return journal_.to_test(cast_.opening(path.substr(path.rfind('/') + 1)), path + ".scenario.json",
                            live_.ticks(), problems);
}

}  // namespace graft::cli
