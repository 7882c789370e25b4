// Loading trees, and moving live agents onto edited ones.
#include <algorithm>
#include <map>
#include <utility>

#include "language/source/paths.hpp"
#include "world/agents/agent_migration.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

LoadResult refused_load(const std::string& path, std::string message) {
    return Access::make<LoadResult>(TreeId{}, one_error({path}, std::move(message)));
}

}  // namespace

LoadResult WorldCore::load(std::string_view path) {
    const std::string file = normal_path(path);
    if (phase_ != Phase::Idle && phase_ != Phase::Busy) {
        return refused_load(
            file, "a tree cannot be loaded during a reload, a save or a parallel tick; use Context::defer");
    }
    TreeLibrary::Loaded loaded = library_.load(file);
    add_tree_pools();
    return Access::make<LoadResult>(loaded.tree ? tree_id(*loaded.tree) : TreeId{},
                                    std::move(loaded.diagnostics));
}

std::string WorldCore::path(TreeId tree) {
    const std::optional<TreeIndex> index = find(tree, "path");
    return index ? library_.path(*index) : std::string{};
}

void WorldCore::add_tree_pools() {
    population_.add_tree_pools(library_);
    for (const TreePool& tree_pool : population_.tree_pools) {
        ticker_.weights.reserve(tree_pool.program->widest_pick);
    }
}

LoadResult WorldCore::load_text(std::string_view path, std::string text) {
    const std::string file = normal_path(path);
    if (phase_ == Phase::Parallel || (phase_ != Phase::Idle && library_.is_edit(file, text))) {
        return refused_load(file, "this file cannot be replaced from inside this callback");
    }
    if (library_.provide(file, std::move(text))) {
        ReloadReport report;
        run_outermost([&] { report = apply_edits(); });
        if (!report) {
            return Access::make<LoadResult>(TreeId{}, report.diagnostics());
        }
    }
    return load(file);
}

ReloadReport WorldCore::reload() {
    if (phase_ != Phase::Idle) {
        if (is_in_on_reload_) {
            // Any sooner, and a callback that always asks would never let a broken file rest.
            reloads_at_next_tick_ = true;
        } else {
            defer([this] { read_all_and_apply(); });
        }
        return Access::make<ReloadReport>(ReloadFacts{.outcome = ReloadOutcome::Deferred});
    }
    ReloadReport report;
    library_.read_all_again();
    run_outermost([&] { report = apply_edits(); });
    return report;
}

void WorldCore::read_all_and_apply() {
    library_.read_all_again();
    apply_edits_and_log();
}

void WorldCore::apply_edits_and_log() {
    const ReloadReport report = apply_edits();
    for (const Diagnostic& diagnostic : report.diagnostics()) {
        log_.write(diagnostic.severity() == Severity::Error ? LogLevel::Error : LogLevel::Warning,
                   diagnostic.to_string());
    }
    if (report.outcome() != ReloadOutcome::Unchanged) {
        log_.write(report ? LogLevel::Info : LogLevel::Warning, report.summary());
    }
}

ReloadReport WorldCore::apply_edits() {
    const bool was_refused = library_.has_refused_edits();
    Revision revision = library_.revise();
    ReloadFacts facts{revision.outcome, revision.diagnostics, revision.changed_files};
    Pairings pairings;
    if (revision.outcome == ReloadOutcome::Applied) {
        phase_ = Phase::Reloading;
        pairings = migrate_agents(revision, facts);
        phase_ = Phase::Busy;
        log_.forget_faults();
    }
    auto report = Access::make<ReloadReport>(std::move(facts));
    // Undoing a refused edit changes nothing, but a game that shows the errors needs to hear of it.
    if (report.outcome() != ReloadOutcome::Unchanged || was_refused) {
        announce(report, pairings);
    }
    return report;
}

void WorldCore::announce(const ReloadReport& report, const Pairings& pairings) {
    is_in_on_reload_ = true;
    deliver_traces();
    for (const auto& pairing : pairings) {
        tell_observers("Observer::on_tree_changed", [&](Observer& observer) {
            observer.on_tree_changed(tree_id(pairing.first), pairing.second);
        });
    }
    tell_observers("Observer::on_reload", [&](Observer& observer) { observer.on_reload(report); });
    if (on_reload_) {
        call_game("on_reload", [&] { on_reload_(report); });
    }
    is_in_on_reload_ = false;
}

WorldCore::Pairings WorldCore::migrate_agents(Revision& revision, ReloadFacts& facts) {
    AgentMigration migration{population_, revision};
    population_.agents.for_each([&](Agent agent) {
        if (migration.may_drop_nodes(agent)) {
            visit(agent, HaltReason::Reload, [&] { migration.halt_dropped(agent, ticker_); });
        }
    });
    library_.commit(std::move(revision));
    phase_ = Phase::Moving;
    migration.move_agents(ticker_);
    migration.report(facts);
    Pairings pairings = migration.pairings();
    for (const auto& [tree, kept] : pairings) {
        watches_.forget_version(tree);
    }
    add_tree_pools();
    return pairings;
}

}  // namespace graft::detail
