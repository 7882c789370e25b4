#include "debug_scenario.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "disk/disk_paths.hpp"
#include "scenario/game_types.hpp"

namespace graft::cli {

/// Keeps diagnostics until they can be told.
class Backlog : public scenario::Audience {
public:
    Backlog() : Audience(std::cerr) {}

    std::vector<Diagnostic> diagnostics;

private:
    void show(const Diagnostic& diagnostic, const scenario::Difference* /*difference*/) override {
        diagnostics.push_back(diagnostic);
    }
};

namespace {

constexpr std::chrono::milliseconds between_looks{200};

bool has_same_cast(const scenario::Scenario& left, const scenario::Scenario& right) {
    const auto is_same = [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.path == other.second.path;
    };
    return left.tree == right.tree && left.agents == right.agents &&
           std::ranges::equal(left.trees, right.trees, is_same);
}

}  // namespace

struct LiveScenario::Run {
    detail::Problems problems;
    Backlog backlog;
    std::unique_ptr<scenario::Scenario> scenario;
    std::unique_ptr<scenario::Stage> stage;
};

LiveScenario::LiveScenario(std::string path, std::shared_ptr<FileSource> files, debug::Session& session,
                           ChoiceListener on_choice)
    : path_(std::move(path)), files_(std::move(files)), session_(session), on_choice_(std::move(on_choice)) {}

LiveScenario::~LiveScenario() = default;

bool LiveScenario::start(Run& next) const {
    if (!next.scenario) {
        return false;
    }
    next.stage = std::make_unique<scenario::Stage>(*next.scenario, next.problems,
                                                   scenario::Surroundings{next.backlog, files_});
    next.stage->reload_from_disk();
    if (next.problems.has_errors()) {
        return false;
    }
    return run_ && has_same_cast(*run_->scenario, *next.scenario)
               ? next.stage->start_from(run_->stage->world().save(), {path_})
               : next.stage->start();
}

bool LiveScenario::read() {
    auto next = std::make_unique<Run>();
    detail::FileMap seen{{path_, source_.read(path_)}};
    if (const detail::KeptContents& text = *seen.at(path_)) {
        if (auto read = scenario::read_scenario(detail::Document::parse(path_, text.bytes(), next->problems),
                                                next->problems)) {
            next->scenario = std::make_unique<scenario::Scenario>(std::move(*read));
        }
    } else {
        next->problems.error({path_}, "cannot read the file: " + std::string{text.reason()});
    }
    if (next->scenario) {
        if (const auto types =
                scenario::nearest_nodes_file(detail::path_beside(path_, next->scenario->tree))) {
            seen.emplace(*types, source_.read(*types));
        }
    }
    detector_.set_files(seen);
    has_refused_edit_ = !start(*next);
    if (!has_refused_edit_) {
        told_.clear();
        session_.attach(next->stage->world());
        std::swap(run_, next);
        session_.record(run_->stage->actors().front().agent);
        offer_switches();
    }
    tell_news(has_refused_edit_ ? *next : *run_);
    return !has_refused_edit_;
}

/// A choice that the user made lasts, unless the scenario now begins with another script.
void LiveScenario::offer_switches() {
    session_.remove_switches();
    for (debug::Switch& leaf : switches_for(*run_->scenario, *run_->stage, on_choice_)) {
        auto& [first, chosen] = choices_[leaf.name];
        const auto again = std::ranges::find(leaf.choices, chosen);
        if (std::exchange(first, leaf.choices.front()) == leaf.choices.front() &&
            again != leaf.choices.end()) {
            leaf.chosen = static_cast<std::size_t>(again - leaf.choices.begin());
            leaf.on_change(leaf.chosen);
        }
        chosen = leaf.choices[leaf.chosen];
        leaf.on_change = [&text = chosen, texts = leaf.choices, apply = leaf.on_change](std::size_t choice) {
            text = texts[choice];
            apply(choice);
        };
        session_.add_switch(std::move(leaf));
    }
}

void LiveScenario::tell_news(Run& run) {
    run.backlog.tell(std::exchange(run.problems, {}).diagnostics());
    for (const Diagnostic& diagnostic : std::exchange(run.backlog.diagnostics, {})) {
        if (told_.insert(diagnostic.to_string()).second) {
            std::cerr << diagnostic << '\n';
        }
        const LogLevel level = diagnostic.severity() == Severity::Error ? LogLevel::Error : LogLevel::Warning;
        for (const scenario::Actor& actor :
             run_ ? std::span{run_->stage->actors()} : std::span<const scenario::Actor>{}) {
            session_.on_log(actor.agent, level, diagnostic.to_string());
        }
    }
}

/// A refused edit is tried again, since the cause may have been in a tree.
void LiveScenario::look_for_edits() {
    if (Clock::now() >= next_look_) {
        detector_.look();
        if (detector_.has_changes() || has_refused_edit_) {
            read();
        }
        next_look_ = Clock::now() + between_looks;
    }
}

void LiveScenario::play() {
    look_for_edits();
    // A held world's ticks cost nothing, and let a step or an edit through at once.
    const Clock::time_point now = Clock::now();
    if (now < next_tick_ && !run_->stage->world().is_held()) {
        session_.serve();
        return;
    }
    const auto pace = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>{std::min(run_->scenario->dt, 1.0)});
    next_tick_ = std::clamp(next_tick_ + pace, now, now + pace);
    scenario::Step step;
    step.json = run_->scenario->document->root();
    const Time before = world().time();
    run_->stage->tick(step);
    ticks_ += world().time() != before ? 1U : 0U;
    tell_news(*run_);
}

World<>& LiveScenario::world() {
    return run_->stage->world();
}

std::string LiveScenario::name_of(AgentId agent) const {
    const std::string& name = std::ranges::find(run_->stage->actors(), agent, &scenario::Actor::agent)->name;
    const std::string file = run_->scenario->tree.substr(run_->scenario->tree.rfind('/') + 1);
    return name.empty() ? file.substr(0, file.find('.')) : name;
}

}  // namespace graft::cli
